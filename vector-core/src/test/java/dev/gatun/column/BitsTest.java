package dev.gatun.column;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import java.util.BitSet;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class BitsTest {
    @Test
    void copiesBetweenAnyOffsetsAndTouchesNothingElse() {
        SplittableRandom random = new SplittableRandom(3);
        try (MemoryPool pool = new MemoryPool(1 << 20);
                Scratch scratch = new Scratch(pool)) {
            long from = scratch.allocate(64).address();
            long to = scratch.allocate(64).address();
            for (int attempt = 0; attempt < 500; attempt++) {
                long[] source = fill(from, random);
                BitSet expected = BitSet.valueOf(fill(to, random));
                int fromIndex = random.nextInt(200);
                int toIndex = random.nextInt(200);
                int count = random.nextInt(300);
                Bits.copy(from, fromIndex, to, toIndex, count);
                for (int i = 0; i < count; i++) {
                    expected.set(toIndex + i, BitSet.valueOf(source).get(fromIndex + i));
                }
                assertThat(BitSet.valueOf(Raw.getBytes(to, 64))).isEqualTo(expected);

                Bits.setRange(to, fromIndex, fromIndex + count);
                expected.set(fromIndex, fromIndex + count);
                assertThat(BitSet.valueOf(Raw.getBytes(to, 64))).isEqualTo(expected);
                assertThat(Bits.count(to, count))
                        .isEqualTo(expected.get(0, count).cardinality());
            }
        }
    }

    private static long[] fill(long bitmap, SplittableRandom random) {
        long[] words = random.longs(8).toArray();
        for (int word = 0; word < words.length; word++) {
            Raw.putLong(bitmap + 8L * word, words[word]);
        }
        return words;
    }
}

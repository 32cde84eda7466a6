package dev.gatun.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import java.lang.foreign.ValueLayout;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("species")
class UnpackingTest {
    @Test
    void bothFormsGiveEveryWidthFromAnyStart() {
        SplittableRandom random = new SplittableRandom(1);
        try (MemoryPool pool = new MemoryPool(1 << 20);
                Scratch scratch = new Scratch(pool)) {
            for (int round = 0; round < 32 * 40; round++, scratch.reset()) {
                int width = 1 + round % 32;
                int first = random.nextInt(20);
                int count = random.nextInt(150);
                byte[] bytes = new byte[Math.ceilDiv((first + count) * width, 8)];
                random.nextBytes(bytes);
                long packed = scratch.allocate(bytes.length).address();
                Raw.putBytes(packed, bytes);
                BitSet bits = BitSet.valueOf(bytes);
                int[] expected = IntStream.range(first, first + count)
                        .map(index -> bits.get(index * width, (index + 1) * width).stream()
                                .map(bit -> 1 << bit)
                                .sum())
                        .toArray();
                for (UnpackScalar kernel : List.of(new UnpackScalar(), new UnpackSimd())) {
                    Buffer values = scratch.allocate(4L * count).fill(0x55);
                    kernel.unpack(packed, first, width, count, values.address());
                    assertThat(values.segment().toArray(ValueLayout.JAVA_INT)).isEqualTo(expected);
                }
            }
        }
    }
}

package dev.gatun.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import io.airlift.compress.v3.snappy.SnappyCompressor;
import io.airlift.compress.v3.snappy.SnappyDecompressor;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class SnappyWordsTest {
    @Test
    void decodesNumbersAndAgreesWithTheLibraryOnWhateverElseItAccepts() {
        SplittableRandom random = new SplittableRandom(1);
        int acceptedAfterDamage = 0;
        try (MemoryPool pool = new MemoryPool(1 << 24);
                Scratch scratch = new Scratch(pool)) {
            for (int round = 0; round < 300; round++, scratch.reset()) {
                Buffer plain = numbers(random, scratch);
                Buffer room = scratch.allocate(2 * plain.size() + 64);
                Buffer packed = room.slice(0, SnappyCompressor.create().compress(plain.segment(), room.segment()));
                Buffer ours = scratch.allocate(plain.size());
                assertThat(SnappyWords.decompress(packed, ours)).isTrue();
                assertThat(ours.segment().mismatch(plain.segment())).isEqualTo(-1);
                for (int damage = 0; damage < 4; damage++) {
                    Raw.putByte(packed.address() + random.nextLong(packed.size()), (byte) random.nextInt());
                    if (SnappyWords.decompress(packed, ours)) {
                        SnappyDecompressor.create().decompress(packed.segment(), plain.segment());
                        assertThat(ours.segment().mismatch(plain.segment())).isEqualTo(-1);
                        acceptedAfterDamage++;
                    }
                }
            }
        }
        assertThat(acceptedAfterDamage).isBetween(1, 1100);
    }

    /** After a few bytes of levels, as in a page. */
    private static Buffer numbers(SplittableRandom random, Scratch scratch) {
        int levels = random.nextInt(9);
        int count = 1 + random.nextInt(1500);
        long bound = 1L << (8 * (1 + random.nextInt(3)));
        int repeats = 1 + random.nextInt(7);
        Buffer plain = scratch.allocate(levels + 8L * count).fill(3);
        long value = 0;
        for (int i = 0; i < count; i++) {
            value = random.nextInt(repeats) == 0 ? random.nextLong(bound) : value;
            Raw.putLong(plain.address() + levels + 8L * i, value);
        }
        return plain;
    }
}

package dev.gatun.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.column.Bits;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("species")
class ByteClassesTest {
    @Test
    void bothFormsMarkExactlyTheWantedBytes() {
        SplittableRandom random = new SplittableRandom(1);
        try (MemoryPool pool = new MemoryPool(1 << 20);
                Scratch scratch = new Scratch(pool)) {
            for (int groups = 0; groups < 40; groups++) {
                int kinds = random.nextInt();
                long text = scratch.allocate(64L * groups).address();
                for (int at = 0; at < 64 * groups; at++) {
                    // A wanted byte, or one that is a bit away from it.
                    Raw.putByte(text + at, (byte) ((kinds >>> (8 * random.nextInt(4))) ^ (1 << random.nextInt(16))));
                }
                for (ClassesScalar kernel : List.of(new ClassesScalar(), new ClassesSimd())) {
                    long bitmaps = scratch.allocate(32L * groups).address();
                    kernel.find(text, groups, kinds, bitmaps);
                    for (int bit = 0; bit < 256 * groups; bit++) {
                        byte found = Raw.getByte(text + bit / 256 * 64L + bit % 64);
                        assertThat(Bits.get(bitmaps, bit)).isEqualTo(found == (byte) (kinds >>> (8 * (bit / 64 % 4))));
                    }
                }
            }
        }
    }
}

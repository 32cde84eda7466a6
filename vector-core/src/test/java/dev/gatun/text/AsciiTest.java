package dev.gatun.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class AsciiTest {
    @Test
    void digitsAreThoseOfTheMagnitudeAtEveryLengthAndWidth() {
        SplittableRandom random = new SplittableRandom(1);
        LongStream edges = LongStream.iterate(1, power -> 10 * power)
                .limit(19)
                .flatMap(power -> LongStream.of(power, power - 1, -power, 1 - power, Long.MIN_VALUE, Long.MAX_VALUE));
        LongStream others = random.longs(2000).map(value -> value >> (value & 63));
        try (MemoryPool pool = new MemoryPool(1 << 20);
                Scratch scratch = new Scratch(pool)) {
            long start = scratch.allocate(Ascii.LONGEST_VALUE).address();
            LongStream.concat(edges, others).forEach(value -> {
                for (int width = 1; width <= 25; width++) {
                    byte[] text = Raw.getBytes(start, (int) (Ascii.digits(start, value, width) - start));
                    String digits = BigInteger.valueOf(value).abs().toString();
                    assertThat(new String(text, StandardCharsets.US_ASCII))
                            .isEqualTo("0".repeat(Math.max(0, width - digits.length())) + digits);
                }
            });
        }
    }
}

package dev.gatun.scalar;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class DivisorTest {
    @Test
    void dividesAsTheOperatorsDo() {
        Random random = new Random(1);
        long[] edges = {1, 2, 3, 7, 1L << 32, Ticks.MICROS_PER_DAY, 1L << 62, Long.MAX_VALUE};
        for (int round = 0; round < 2000; round++) {
            long value = round < edges.length ? edges[round] : Math.max(random.nextLong() >>> random.nextInt(1, 64), 1);
            Divisor divisor = Divisor.of(value);
            long multiple = random.nextLong() / value * value;
            for (long dividend :
                    new long[] {0, -1, Long.MIN_VALUE, Long.MAX_VALUE, multiple - 1, multiple, multiple + 1}) {
                assertThat(new long[] {
                            divisor.floorDiv(dividend), divisor.floorMod(dividend), divisor.quotient(dividend)
                        })
                        .containsExactly(
                                Math.floorDiv(dividend, value), Math.floorMod(dividend, value), dividend / value);
            }
        }
    }
}

package dev.gatun.function.number;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.scalar.Int128;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Random;
import org.junit.jupiter.api.Test;

class Int128Test {
    private final Random random = new Random(128);

    @Test
    void dividesAsBigIntegerDoes() {
        for (int round = 0; round < 200_000; round++) {
            BigInteger dividend = unsigned(128);
            BigInteger divisor = unsigned(128).max(BigInteger.ONE);
            BigInteger quotient = dividend.divide(divisor);
            long[] words = {
                Int128.quotientHigh(high(dividend), high(divisor), divisor.longValue()),
                Int128.quotientLow(high(dividend), dividend.longValue(), high(divisor), divisor.longValue())
            };
            assertThat(words).as("%s / %s", dividend, divisor).containsExactly(high(quotient), quotient.longValue());
        }
    }

    @Test
    void aRatioIsTheNearestDouble() {
        MathContext enough = new MathContext(200);
        for (int round = 0; round < 20_000; round++) {
            BigInteger dividend =
                    random.nextBoolean() ? unsigned(127) : unsigned(127).not();
            BigInteger divisor = unsigned(64).max(BigInteger.ONE);
            assertThat(Int128.ratio(high(dividend), dividend.longValue(), 0, divisor.longValue()))
                    .as("%s / %s", dividend, divisor)
                    .isEqualTo(new BigDecimal(dividend)
                            .divide(new BigDecimal(divisor), enough)
                            .doubleValue());
        }
    }

    /** Often with long runs of equal bits, which is where the estimate of a quotient's digit needs correcting. */
    private BigInteger unsigned(int mostBits) {
        int bits = random.nextInt(mostBits + 1);
        if (random.nextBoolean()) {
            return new BigInteger(bits, random);
        }
        BigInteger value = BigInteger.ZERO;
        for (int run = 0; run < 3; run++) {
            value = value.xor(BigInteger.ONE.shiftLeft(random.nextInt(bits + 1)).subtract(BigInteger.ONE));
        }
        return value;
    }

    private static long high(BigInteger value) {
        return value.shiftRight(64).longValue();
    }
}

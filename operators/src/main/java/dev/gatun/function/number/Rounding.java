package dev.gatun.function.number;

import dev.gatun.scalar.Divisor;
import java.math.BigInteger;
import java.math.RoundingMode;

/**
 * A division by a power of ten, which rounds by first adding a bias to the dividend's magnitude.
 *
 * @param narrow the divisor for dividends in the long lane
 */
public record Rounding(
        long divisorHigh,
        long divisorLow,
        long positiveBiasHigh,
        long positiveBiasLow,
        long negativeBiasHigh,
        long negativeBiasLow,
        boolean tiesToEven,
        Divisor narrow) {

    /** For {@code HALF_UP}, {@code HALF_EVEN}, {@code FLOOR}, {@code CEILING} or {@code DOWN}. */
    public static Rounding of(BigInteger divisor, RoundingMode mode) {
        BigInteger positive = bias(divisor, mode, RoundingMode.CEILING);
        BigInteger negative = bias(divisor, mode, RoundingMode.FLOOR);
        return new Rounding(
                divisor.shiftRight(64).longValue(),
                divisor.longValue(),
                positive.shiftRight(64).longValue(),
                positive.longValue(),
                negative.shiftRight(64).longValue(),
                negative.longValue(),
                mode == RoundingMode.HALF_EVEN,
                Divisor.of(divisor.min(BigInteger.valueOf(Long.MAX_VALUE)).longValue()));
    }

    private static BigInteger bias(BigInteger divisor, RoundingMode mode, RoundingMode awayFromZero) {
        if (mode == awayFromZero) {
            return divisor.subtract(BigInteger.ONE);
        }
        return mode == RoundingMode.HALF_UP || mode == RoundingMode.HALF_EVEN ? divisor.shiftRight(1) : BigInteger.ZERO;
    }
}

package dev.gatun.scalar;

import java.math.BigInteger;

/**
 * Division by a positive number that is known before a loop starts, as one multiplication and a shift (Granlund and
 * Montgomery, Division by invariant integers using multiplication, 1994).
 */
public record Divisor(long value, long multiplier, int shift) {
    public static Divisor of(long value) {
        int shift = Long.SIZE - Long.numberOfLeadingZeros(value - 1);
        BigInteger scaled = BigInteger.ONE.shiftLeft(Long.SIZE - 1 + shift).add(BigInteger.valueOf(value - 1));
        return new Divisor(value, scaled.divide(BigInteger.valueOf(value)).longValue(), shift);
    }

    public long floorDiv(long dividend) {
        long sign = dividend >> 63;
        return (Math.unsignedMultiplyHigh(multiplier, (dividend ^ sign) << 1) >>> shift) ^ sign;
    }

    public long floorMod(long dividend) {
        return dividend - floorDiv(dividend) * value;
    }

    /** Toward zero, as {@code /} divides. */
    public long quotient(long dividend) {
        return floorDiv(dividend + ((dividend >> 63) & (value - 1)));
    }

    @Override
    public String toString() {
        return Long.toString(value);
    }
}

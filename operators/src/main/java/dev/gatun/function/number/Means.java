package dev.gatun.function.number;

import dev.gatun.scalar.Int128;

/** The last step of an average: an exact sum over a count. */
public final class Means {
    private Means() {}

    /** Of values scaled by {@code unit}, rounded once. */
    public static double ofExact(long unitHigh, long unitLow, long sumHigh, long sumLow, long count) {
        long divisor = Math.max(count, 1);
        if (unitHigh != 0) {
            // The unit times the count might pass 128 bits.
            return Int128.ratio(sumHigh, sumLow, unitHigh, unitLow) / divisor;
        }
        return Int128.ratio(sumHigh, sumLow, Math.unsignedMultiplyHigh(unitLow, divisor), unitLow * divisor);
    }

    /** Of longs; halves go toward zero. */
    public static long ofLongs(long sumHigh, long sumLow, long count) {
        long divisor = Math.max(count, 1);
        long quotient = quotient(sumHigh, sumLow, divisor);
        long rest = sumLow - quotient * divisor;
        return quotient + (Math.abs(rest) > divisor / 2 ? Long.signum(rest) : 0);
    }

    /** Toward zero, for a quotient that fits a long. */
    public static long quotient(long high, long low, long divisor) {
        long magnitude =
                Int128.quotientLow(Int128.signedHigh(high, high, low), Int128.signedLow(high, low), 0, divisor);
        return Int128.signedLow(high, magnitude);
    }
}

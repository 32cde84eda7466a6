package dev.gatun.scalar;

import dev.gatun.type.Type;
import java.math.BigInteger;

/** The unscaled values that a result may have, both ends included. */
public record ExactRange(long leastHigh, long leastLow, long greatestHigh, long greatestLow) {
    /** All the values of an integer or decimal type. */
    public static ExactRange of(Type type) {
        return of(ExactTypes.least(type), ExactTypes.greatest(type));
    }

    public static ExactRange of(BigInteger least, BigInteger greatest) {
        return new ExactRange(
                least.shiftRight(64).longValue(),
                least.longValue(),
                greatest.shiftRight(64).longValue(),
                greatest.longValue());
    }

    /** For a range within that of a long. */
    public boolean holds(long value) {
        return value >= leastLow && value <= greatestLow;
    }

    public boolean holds(long high, long low) {
        return (high > leastHigh && high < greatestHigh)
                || (Int128.compare(high, low, leastHigh, leastLow) >= 0
                        && Int128.compare(high, low, greatestHigh, greatestLow) <= 0);
    }
}

package dev.gatun.arrow.array;

import dev.gatun.memory.Raw;
import dev.gatun.type.DecimalType;
import dev.gatun.type.Lane;
import java.math.BigInteger;

/** Turns one Arrow value into its type's lane form. */
@FunctionalInterface
public interface Conversion {
    Conversion HALF_FLOAT = (from, to) -> Raw.putFloat(to, Float.float16ToFloat(Raw.getShort(from)));

    Conversion MILLISECOND_DATE = (from, to) -> {
        long days = Math.floorDiv(Raw.getLong(from), 86_400_000L);
        if (days != (int) days) {
            throw Corrupt.data("a date " + days + " days from 1970 is out of range");
        }
        Raw.putInt(to, (int) days);
    };

    Conversion MONTH_INTERVAL = (from, to) -> {
        Raw.putLong(to, Integer.toUnsignedLong(Raw.getInt(from)));
        Raw.putLong(to + 8, 0);
    };

    Conversion DAY_TIME_INTERVAL = (from, to) -> {
        Raw.putLong(to, (long) Raw.getInt(from) << 32);
        Raw.putLong(to + 8, Raw.getInt(from + 4) * 1_000_000L);
    };

    void convert(long from, long to);

    /** From a decimal of {@code width} bytes to {@code target}, with {@code zeros} appended to its digits. */
    static Conversion decimal(int width, int zeros, DecimalType target) {
        BigInteger bound = BigInteger.TEN.pow(target.precision() - zeros);
        BigInteger factor = BigInteger.TEN.pow(zeros);
        long boundHigh = bound.shiftRight(Long.SIZE).longValue();
        long boundLow = bound.longValue();
        long factorHigh = factor.shiftRight(Long.SIZE).longValue();
        long factorLow = factor.longValue();
        boolean wide = target.lane() == Lane.INT128;
        return (from, to) -> {
            long low = width == 4 ? Raw.getInt(from) : Raw.getLong(from);
            long high = width <= 8 ? low >> 63 : Raw.getLong(from + 8);
            long sign = high >> 63;
            long sizeLow = (low ^ sign) - sign;
            long sizeHigh = (high ^ sign) + (low == 0 ? -sign : 0);
            int order = Long.compareUnsigned(sizeHigh, boundHigh);
            if ((order != 0 ? order : Long.compareUnsigned(sizeLow, boundLow)) >= 0
                    || (width == 32 && (Raw.getLong(from + 16) != sign || Raw.getLong(from + 24) != sign))) {
                throw Corrupt.data("a value has more digits than its type " + target);
            }
            Raw.putLong(to, low * factorLow);
            if (wide) {
                Raw.putLong(to + 8, Math.unsignedMultiplyHigh(low, factorLow) + low * factorHigh + high * factorLow);
            }
        };
    }
}

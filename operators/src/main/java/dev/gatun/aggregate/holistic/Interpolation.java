package dev.gatun.aggregate.holistic;

import dev.gatun.column.Values;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.key.Normal;
import dev.gatun.memory.Raw;
import dev.gatun.row.WideOrder;
import dev.gatun.scalar.Int128;
import dev.gatun.scalar.IntervalWords;
import dev.gatun.type.DecimalType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Values between two others, of a float, DECIMAL, time, timestamp or INTERVAL type. */
public final class Interpolation {
    private static final BigInteger NANOS_PER_DAY = BigInteger.valueOf(86_400_000_000_000L);
    private static final BigInteger NANOS_PER_MICRO = BigInteger.valueOf(1000);

    private Interpolation() {}

    /**
     * Of values of up to 64 bits, in their {@link Normal} form. Decimals are cut toward zero, and times are rounded.
     *
     * @param share how much of the way from {@code before} to {@code after}
     */
    public static long between(Type type, long before, long after, double share) {
        if (before == after) {
            return before;
        }
        if (isFloating(type)) {
            return ofFloating(type, Normal.toDouble(before) * (1 - share) + Normal.toDouble(after) * share);
        }
        long gap = after - before;
        double way = ((gap < 0) == (after < before) ? gap : (double) after - (double) before) * share;
        long whole = before + (long) Math.floor(way);
        double rest = way - Math.floor(way);
        boolean up = type instanceof DecimalType ? rest > 0 && whole < 0 : rest > 0.5 || (rest == 0.5 && whole >= 0);
        return up ? whole + 1 : whole;
    }

    /** Of the 16-byte values at two addresses, written to a third. The way from the first is cut short. */
    public static void between(Type type, long before, long after, double share, long to) {
        if (share == 0) {
            WideOrder.copy(before, to);
            return;
        }
        BigInteger start = magnitude(type, before);
        BigDecimal gap = new BigDecimal(magnitude(type, after).subtract(start));
        BigInteger result = start.add(gap.multiply(BigDecimal.valueOf(share)).toBigInteger());
        if (type == PrimitiveType.INTERVAL) {
            BigInteger[] daysAndNanos =
                    result.subtract(result.remainder(NANOS_PER_MICRO)).divideAndRemainder(NANOS_PER_DAY);
            if (daysAndNanos[0].bitLength() >= Integer.SIZE) {
                throw new GatunException(ErrorCode.OVERFLOW, "overflow in median: the days do not fit INTERVAL");
            }
            Raw.putLong(to, IntervalWords.calendar(0, daysAndNanos[0].longValue()));
            Raw.putLong(to + 8, daysAndNanos[1].longValue());
        } else {
            Raw.putLong(to, result.longValue());
            Raw.putLong(to + 8, result.shiftRight(Long.SIZE).longValue());
        }
    }

    /** How far apart two values in their normal form are, in the same form. */
    public static long distance(Type type, long left, long right) {
        if (isFloating(type)) {
            return ofFloating(type, Math.abs(Normal.toDouble(left) - Normal.toDouble(right)));
        }
        long distance = Math.max(left, right) - Math.min(left, right);
        return distance < 0 ? Long.MAX_VALUE : distance;
    }

    /** Replaces the 128-bit integer at {@code value} by its distance from another. */
    static void distance(long value, long otherHigh, long otherLow) {
        long low = Raw.getLong(value) - otherLow;
        long high = Int128.differenceHigh(Raw.getLong(value + 8), Raw.getLong(value), otherHigh, otherLow);
        long sign = Int128.compare(Raw.getLong(value + 8), Raw.getLong(value), otherHigh, otherLow);
        long magnitude = Int128.signedHigh(sign, high, low);
        Raw.putLong(value, Int128.signedLow(sign, low));
        Raw.putLong(value + 8, magnitude < 0 ? Long.MAX_VALUE : magnitude);
    }

    private static BigInteger magnitude(Type type, long value) {
        if (type != PrimitiveType.INTERVAL) {
            return Values.toBigInteger(Raw.getLong(value + 8), Raw.getLong(value));
        }
        long days = (long) Raw.getInt(value) * IntervalWords.DAYS_PER_MONTH + Raw.getInt(value + 4);
        return BigInteger.valueOf(days).multiply(NANOS_PER_DAY).add(BigInteger.valueOf(Raw.getLong(value + 8)));
    }

    private static boolean isFloating(Type type) {
        return type == PrimitiveType.DOUBLE || type == PrimitiveType.FLOAT;
    }

    private static long ofFloating(Type type, double value) {
        return Normal.ofDouble(type == PrimitiveType.FLOAT ? (float) value : value);
    }
}

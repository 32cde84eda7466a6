package dev.gatun.scalar;

/** Units of time, and the arithmetic on counts of them. As in DuckDB, the greatest count and its negation are infinite. */
public final class Ticks {
    public static final long SECONDS_PER_DAY = 86_400;
    public static final long MICROS_PER_SECOND = 1_000_000;
    public static final long MICROS_PER_DAY = SECONDS_PER_DAY * MICROS_PER_SECOND;
    public static final long NANOS_PER_MICRO = 1_000;
    public static final long NANOS_PER_SECOND = 1_000_000_000;
    public static final long NANOS_PER_DAY = SECONDS_PER_DAY * NANOS_PER_SECOND;

    /** What stands for a result that is out of range. */
    public static final long NONE = Long.MIN_VALUE;

    private Ticks() {}

    public static boolean isInfinite(long ticks) {
        return Math.abs(ticks) == Long.MAX_VALUE;
    }

    public static boolean isFinite(long ticks) {
        return !isInfinite(ticks);
    }

    public static boolean isInfiniteDate(int days) {
        return Math.abs(days) == Integer.MAX_VALUE;
    }

    public static boolean isFiniteDate(int days) {
        return !isInfiniteDate(days);
    }

    /** Whether a count of days is that of a finite date. */
    public static boolean fitsDate(long days) {
        return days > -Integer.MAX_VALUE && days < Integer.MAX_VALUE;
    }

    /** {@code units * ticksPerUnit + rest}, or {@link #NONE} unless that is a finite count. */
    public static long combine(long units, long ticksPerUnit, long rest) {
        long product = units * ticksPerUnit;
        long high = Int128.sumHigh(Math.multiplyHigh(units, ticksPerUnit), product, rest >> 63, rest);
        long ticks = product + rest;
        return Int128.fitsLong(high, ticks) && isFinite(ticks) ? ticks : NONE;
    }

    /** The wall-clock reading of a finite instant, or {@link #NONE}, which also gives it. */
    public static long toLocal(Zone zone, long perSecond, long instant) {
        return instant == NONE ? NONE : combine(zone.offsetAt(Math.floorDiv(instant, perSecond)), perSecond, instant);
    }

    /** The instant of a finite wall-clock reading, or {@link #NONE}, which also gives it. */
    public static long toInstant(Zone zone, long perSecond, long local) {
        return local == NONE ? NONE : combine(-zone.offsetOfLocal(Math.floorDiv(local, perSecond)), perSecond, local);
    }
}

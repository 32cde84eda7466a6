package dev.gatun.scalar;

import dev.gatun.column.Output;

/** An interval is two words: its nanoseconds, and a calendar word of months and days. */
public final class IntervalWords {
    public static final int DAYS_PER_MONTH = 30;

    private IntervalWords() {}

    public static int months(long calendar) {
        return (int) calendar;
    }

    public static int days(long calendar) {
        return (int) (calendar >> 32);
    }

    public static long calendar(long months, long days) {
        return (days << 32) | (months & 0xFFFF_FFFFL);
    }

    /** Makes the result, or answers false if a field is out of range. */
    public static boolean put(long months, long days, long nanos, Output out) {
        out.int128(nanos, calendar(months, days));
        return months == (int) months && days == (int) days && nanos != Ticks.NONE;
    }
}

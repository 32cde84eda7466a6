package dev.gatun.function.time;

import static dev.gatun.scalar.Ticks.MICROS_PER_DAY;
import static dev.gatun.scalar.Ticks.MICROS_PER_SECOND;
import static dev.gatun.scalar.Ticks.NONE;

import dev.gatun.column.Output;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.function.Operation;
import dev.gatun.scalar.Days;
import dev.gatun.scalar.Divisor;
import dev.gatun.scalar.IntervalWords;
import dev.gatun.scalar.Ticks;

/** Dates, times and timestamps from their fields, and to and from counts since 1970. */
public final class Making {
    /** A leap second is taken, and carries into the next minute. */
    private static final double MOST_SECONDS = 60.5;

    private Making() {}

    public static int date(long year, long month, long day) {
        boolean valid =
                year == (int) year && month >= 1 && month <= 12 && day >= 1 && day <= Days.inMonth(year, (int) month);
        long days = valid ? Days.of(year, (int) month, (int) day) : NONE;
        if (!Ticks.fitsDate(days)) {
            throw outOfRange("date " + year + "-" + month + "-" + day);
        }
        return (int) days;
    }

    public static long time(long hour, long minute, double seconds) {
        boolean valid =
                hour >= 0 && hour <= 24 && minute >= 0 && minute < 60 && seconds >= 0 && seconds <= MOST_SECONDS;
        long micros = (hour * 60 + minute) * 60 * MICROS_PER_SECOND + micros(seconds);
        if (!valid || micros > MICROS_PER_DAY) {
            throw outOfRange("time " + hour + ":" + minute + ":" + seconds);
        }
        return micros;
    }

    public static long timestamp(long year, long month, long day, long hour, long minute, double seconds) {
        long timestamp = Ticks.combine(date(year, month, day), MICROS_PER_DAY, time(hour, minute, seconds));
        if (timestamp == NONE) {
            throw outOfRange("timestamp in the year " + year);
        }
        return timestamp;
    }

    /** For {@code make_timestamptz}, where a field past its range carries into the next, and year -1 is 1 BC. */
    public static long carriedTimestamp(long year, long month, long day, long hour, long minute, double seconds) {
        boolean valid = year == (int) year
                && month == (int) month
                && day == (int) day
                && hour == (int) hour
                && minute == (int) minute
                && Math.abs(seconds) <= Integer.MAX_VALUE;
        long days = Days.firstOfMonth((year < 0 ? year + 1 : year) * 12 + month - 1) + day - 1;
        long whole = days * Ticks.SECONDS_PER_DAY + (hour * 60 + minute) * 60;
        long timestamp = Ticks.combine(whole, MICROS_PER_SECOND, micros(seconds));
        if (!valid || timestamp == NONE) {
            throw outOfRange("timestamp " + year + "-" + month + "-" + day + " " + hour + ":" + minute + ":" + seconds);
        }
        return timestamp;
    }

    public static long fromSeconds(Operation operation, double seconds) {
        double micros = Math.rint(seconds * MICROS_PER_SECOND);
        if (!(Math.abs(micros) < 0x1p63)) {
            throw operation.overflow(Double.doubleToLongBits(seconds));
        }
        return (long) micros;
    }

    public static long fromCount(Operation operation, long ticksPerUnit, long count) {
        long ticks = Ticks.combine(count, ticksPerUnit, 0);
        if (ticks == NONE) {
            throw operation.overflow(count);
        }
        return ticks;
    }

    public static int fromDays(Operation operation, int days) {
        if (days == Integer.MIN_VALUE) {
            throw operation.overflow(days);
        }
        return days;
    }

    /** A timestamp's own ticks. */
    public static long count(long ticks, Output out) {
        return Ticks.isInfinite(ticks) ? DateParts.none(out) : ticks;
    }

    public static long countOfTime(Divisor nanosPerUnit, long nanosPerTick, long ticks) {
        return nanosPerUnit.floorDiv(ticks * nanosPerTick);
    }

    /** A month counts as 30 days. */
    public static long countOfInterval(Operation operation, Divisor nanosPerUnit, long nanos, long calendar) {
        long days = (long) IntervalWords.months(calendar) * IntervalWords.DAYS_PER_MONTH + IntervalWords.days(calendar);
        long count = Ticks.combine(days, nanosPerUnit.floorDiv(Ticks.NANOS_PER_DAY), nanosPerUnit.quotient(nanos));
        if (count == NONE) {
            throw operation.overflow(nanos, calendar);
        }
        return count;
    }

    private static long micros(double seconds) {
        long whole = (long) seconds;
        return whole * MICROS_PER_SECOND + Math.round((seconds - whole) * MICROS_PER_SECOND);
    }

    private static GatunException outOfRange(String what) {
        return new GatunException(ErrorCode.CONVERSION, "there is no " + what);
    }
}

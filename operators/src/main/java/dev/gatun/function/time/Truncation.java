package dev.gatun.function.time;

import static dev.gatun.scalar.Ticks.MICROS_PER_DAY;
import static dev.gatun.scalar.Ticks.MICROS_PER_SECOND;
import static dev.gatun.scalar.Ticks.NONE;

import dev.gatun.column.Output;
import dev.gatun.function.Operation;
import dev.gatun.scalar.DatePart;
import dev.gatun.scalar.Days;
import dev.gatun.scalar.Divisor;
import dev.gatun.scalar.IntervalWords;
import dev.gatun.scalar.Ticks;
import dev.gatun.scalar.Zone;

/** {@code date_trunc} and {@code time_bucket}, on timestamps in microseconds. An infinite one stays as it is. */
public final class Truncation {
    /** 1970-01-05. */
    private static final long FIRST_MONDAY = 4 * MICROS_PER_DAY;

    private Truncation() {}

    /** To a multiple of {@code width} from the time {@code phase}, which is less than the width. */
    public static long toSpan(Operation operation, Divisor width, long phase, long timestamp) {
        if (Ticks.isInfinite(timestamp)) {
            return timestamp;
        }
        long past = width.floorMod(timestamp) - phase;
        long start = timestamp - (past + ((past >> 63) & width.value()));
        return inRange(operation, start > timestamp || start <= -Long.MAX_VALUE ? NONE : start, timestamp);
    }

    /** As {@link #toSpan}, with an origin for each row. */
    public static long toSpanFrom(Operation operation, Divisor width, long timestamp, long origin, Output out) {
        return Ticks.isInfinite(origin)
                ? DateParts.none(out)
                : toSpan(operation, width, width.floorMod(origin), timestamp);
    }

    /** To a multiple of {@code months} from the month {@code origin}, as {@link Days#monthNumber} counts them. */
    public static long toMonths(Operation operation, Divisor months, long origin, long timestamp) {
        if (Ticks.isInfinite(timestamp)) {
            return timestamp;
        }
        long days = Math.floorDiv(timestamp, MICROS_PER_DAY);
        long month = Days.monthNumber(days);
        long first = months.value() == 1
                ? days - Days.day(Days.civil(days)) + 1
                : Days.firstOfMonth(month - months.floorMod(month - origin));
        return inRange(operation, Ticks.combine(first, MICROS_PER_DAY, 0), timestamp);
    }

    public static long toMonthsFrom(Operation operation, Divisor months, long timestamp, long origin, Output out) {
        return Ticks.isInfinite(origin)
                ? DateParts.none(out)
                : toMonths(operation, months, Days.monthNumber(Math.floorDiv(origin, MICROS_PER_DAY)), timestamp);
    }

    public static long toIsoYear(Operation operation, long timestamp) {
        if (Ticks.isInfinite(timestamp)) {
            return timestamp;
        }
        long first = Days.startOfIsoYear(Math.floorDiv(timestamp, MICROS_PER_DAY));
        return inRange(operation, Ticks.combine(first, MICROS_PER_DAY, 0), timestamp);
    }

    /**
     * On the wall clock. In an hour that it repeats, the result stays in the same pass through it.
     *
     * @param width the unit's months or microseconds
     */
    public static long inZone(Operation operation, DatePart unit, Divisor width, Zone zone, long instant) {
        if (Ticks.isInfinite(instant)) {
            return instant;
        }
        int offset = zone.offsetAt(Math.floorDiv(instant, MICROS_PER_SECOND));
        long local = inRange(operation, Ticks.combine(offset, MICROS_PER_SECOND, instant), instant);
        long start;
        if (unit == DatePart.ISOYEAR) {
            start = toIsoYear(operation, local);
        } else if (unit.months() > 0) {
            start = toMonths(operation, width, 0, local);
        } else {
            start = toSpan(operation, width, unit == DatePart.WEEK ? FIRST_MONDAY : 0, local);
        }
        int then = zone.offsetOfLocal(Math.floorDiv(start, MICROS_PER_SECOND), offset);
        return inRange(operation, Ticks.combine(-then, MICROS_PER_SECOND, start), instant);
    }

    /** {@code part} is a unit. */
    public static void ofInterval(DatePart part, long nanos, long calendar, Output out) {
        int months = IntervalWords.months(calendar);
        int days = IntervalWords.days(calendar);
        if (part.months() > 0) {
            IntervalWords.put(months - months % part.months(), 0, 0, out);
        } else if (part.days() > 0) {
            IntervalWords.put(months, days - days % part.days(), 0, out);
        } else {
            out.int128(nanos - nanos % part.nanos(), calendar);
        }
    }

    private static long inRange(Operation operation, long result, long argument) {
        if (result == NONE) {
            throw operation.overflow(argument);
        }
        return result;
    }
}

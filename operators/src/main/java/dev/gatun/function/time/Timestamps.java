package dev.gatun.function.time;

import static dev.gatun.scalar.Ticks.MICROS_PER_DAY;
import static dev.gatun.scalar.Ticks.MICROS_PER_SECOND;
import static dev.gatun.scalar.Ticks.NANOS_PER_MICRO;
import static dev.gatun.scalar.Ticks.NONE;

import dev.gatun.column.Output;
import dev.gatun.function.Operation;
import dev.gatun.function.cast.TimeConversions;
import dev.gatun.memory.Raw;
import dev.gatun.scalar.Days;
import dev.gatun.scalar.Divisor;
import dev.gatun.scalar.IntervalWords;
import dev.gatun.scalar.Ticks;
import dev.gatun.scalar.Zone;
import dev.gatun.text.CastStep;
import dev.gatun.text.Scanner;
import java.nio.charset.StandardCharsets;

/**
 * Arithmetic on dates, and on times and timestamps in microseconds. An interval comes as its nanoseconds and then its
 * calendar word; {@code sign} is 1 to add it and -1 to subtract it.
 */
public final class Timestamps {
    /** Fewer days than this, with any time of an interval, fit a count of microseconds. */
    private static final long MOST_PLAIN_DAYS = 100_000_000;

    private Timestamps() {}

    public static int addDays(Operation operation, int sign, int date, int days) {
        if (Ticks.isInfiniteDate(date)) {
            return date;
        }
        long sum = date + (long) sign * days;
        if (!Ticks.fitsDate(sum)) {
            throw operation.overflow(date, days);
        }
        return (int) sum;
    }

    public static long daysBetween(Operation operation, int end, int start) {
        if (Ticks.isInfiniteDate(end) || Ticks.isInfiniteDate(start)) {
            throw operation.overflow(end, start);
        }
        return (long) end - start;
    }

    public static long atTime(Operation operation, int date, long time) {
        if (Ticks.isInfiniteDate(date)) {
            return Integer.signum(date) * Long.MAX_VALUE;
        }
        long timestamp = Ticks.combine(date, MICROS_PER_DAY, time);
        if (timestamp == NONE) {
            throw operation.overflow(date, time);
        }
        return timestamp;
    }

    /** Wraps around midnight. */
    public static long addToTime(int sign, long time, long nanos, long calendar) {
        return Math.floorMod(time + sign * (nanos / NANOS_PER_MICRO), MICROS_PER_DAY);
    }

    /** Months first, keeping within the month, then days, then time. */
    public static long add(Operation operation, int sign, long timestamp, long nanos, long calendar) {
        if (Ticks.isInfinite(timestamp)) {
            return timestamp;
        }
        long months = (long) sign * IntervalWords.months(calendar);
        long days = (long) sign * IntervalWords.days(calendar);
        long sum = plus(timestamp, months, days, sign * (nanos / NANOS_PER_MICRO));
        if (sum == NONE) {
            throw operation.overflow(timestamp, nanos, calendar);
        }
        return sum;
    }

    /** Months and days move the wall clock, and time is elapsed time. Going back takes the time first, to undo it. */
    public static long addInZone(Operation operation, int sign, Zone zone, long instant, long nanos, long calendar) {
        if (Ticks.isInfinite(instant)) {
            return instant;
        }
        long months = (long) sign * IntervalWords.months(calendar);
        long days = (long) sign * IntervalWords.days(calendar);
        long sum = plusInZone(zone, instant, months, days, sign * (nanos / NANOS_PER_MICRO));
        if (sum == NONE) {
            throw operation.overflow(instant, nanos, calendar);
        }
        return sum;
    }

    /** In days of 24 hours, and the rest. */
    public static void between(Operation operation, long end, long start, Output out) {
        long micros = Ticks.combine(start, -1, end);
        if (micros == NONE || Ticks.isInfinite(end) || Ticks.isInfinite(start)) {
            throw operation.overflow(end, start);
        }
        out.int128(micros % MICROS_PER_DAY * NANOS_PER_MICRO, IntervalWords.calendar(0, micros / MICROS_PER_DAY));
    }

    /** In days of the wall clock, and the elapsed time that is left. */
    public static void betweenInZone(Operation operation, Zone zone, long end, long start, Output out) {
        long earlier = Math.min(start, end);
        long later = Math.max(start, end);
        if (Ticks.combine(start, -1, end) == NONE || Ticks.isInfinite(end) || Ticks.isInfinite(start)) {
            throw operation.overflow(end, start);
        }
        // No offset has ever changed by more than a day, so this is not too few.
        long days = (later - earlier) / MICROS_PER_DAY + 1;
        long reached = plusLocalDays(zone, earlier, days);
        while (days > 0 && (reached == NONE || reached > later)) {
            reached = plusLocalDays(zone, earlier, --days);
        }
        int sign = end < start ? -1 : 1;
        out.int128(sign * (later - reached) * NANOS_PER_MICRO, IntervalWords.calendar(0, sign * days));
    }

    /** {@code AT TIME ZONE} with a zone for each row. */
    public static long atZone(
            CastStep step, boolean toLocal, Divisor perSecond, long name, int length, long ticks, Output out) {
        Zone zone = Scanner.over(name, length, out).zoneNamed(length);
        if (zone == null) {
            throw Zone.unknown(new String(Raw.getBytes(name, length), StandardCharsets.UTF_8));
        }
        return TimeConversions.shift(step, zone, toLocal, perSecond, ticks, out);
    }

    /** As {@link #addInZone}, but gives {@link Ticks#NONE} for a result out of range, and for that itself. */
    public static long plusInZone(Zone zone, long instant, long months, long days, long micros) {
        boolean back = months < 0 || days < 0 || micros < 0;
        long moved = plusLocal(zone, back ? plusMicros(instant, micros) : instant, months, days);
        return back ? moved : plusMicros(moved, micros);
    }

    private static long plusMicros(long timestamp, long micros) {
        return timestamp == NONE ? NONE : Ticks.combine(micros, 1, timestamp);
    }

    static long plusLocal(Zone zone, long instant, long months, long days) {
        if (months == 0) {
            return plusLocalDays(zone, instant, days);
        }
        long local = plus(Ticks.toLocal(zone, MICROS_PER_SECOND, instant), months, 0, 0);
        return plusLocalDays(zone, Ticks.toInstant(zone, MICROS_PER_SECOND, local), days);
    }

    private static long plus(long timestamp, long months, long days, long micros) {
        if (timestamp == NONE) {
            return NONE;
        }
        if (months == 0 && Math.abs(days) < MOST_PLAIN_DAYS) {
            return plusMicros(timestamp, days * MICROS_PER_DAY + micros);
        }
        long day = Days.plusMonths(Math.floorDiv(timestamp, MICROS_PER_DAY), months) + days;
        return Ticks.combine(day, MICROS_PER_DAY, Math.floorMod(timestamp, MICROS_PER_DAY) + micros);
    }

    private static long plusLocalDays(Zone zone, long instant, long days) {
        if (days == 0 || instant == NONE) {
            return instant;
        }
        long seconds = Math.floorDiv(instant, MICROS_PER_SECOND);
        int offset = zone.offsetAt(seconds);
        long local = seconds + offset + days * Ticks.SECONDS_PER_DAY;
        return Ticks.combine(
                local - zone.offsetOfLocal(local, offset),
                MICROS_PER_SECOND,
                Math.floorMod(instant, MICROS_PER_SECOND));
    }
}

package dev.gatun.function.time;

import static dev.gatun.function.time.DateParts.none;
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

/**
 * How far apart two dates, or two timestamps in microseconds, are: the boundaries crossed for {@code date_diff}, and
 * the whole units for {@code date_sub}. Null if either is infinite.
 */
public final class Differences {
    private Differences() {}

    public static long yearsCrossed(Divisor years, int start, int end, Output out) {
        return eitherInfiniteDate(start, end)
                ? none(out)
                : years.quotient(Days.year(Days.civil(end))) - years.quotient(Days.year(Days.civil(start)));
    }

    public static long isoYearsCrossed(int start, int end, Output out) {
        return eitherInfiniteDate(start, end) ? none(out) : Days.isoYear(end) - Days.isoYear(start);
    }

    public static long monthsCrossed(Divisor months, int start, int end, Output out) {
        return eitherInfiniteDate(start, end)
                ? none(out)
                : months.quotient(Days.monthNumber(end)) - months.quotient(Days.monthNumber(start));
    }

    public static long wholeDays(Divisor days, int start, int end, Output out) {
        return eitherInfiniteDate(start, end) ? none(out) : days.quotient((long) end - start);
    }

    public static long spansCrossed(Operation operation, Divisor span, long start, long end, Output out) {
        return eitherInfinite(start, end) ? none(out) : minus(operation, span.floorDiv(end), span.floorDiv(start));
    }

    public static long wholeSpans(Operation operation, Divisor span, long start, long end, Output out) {
        return eitherInfinite(start, end) ? none(out) : span.quotient(minus(operation, end, start));
    }

    /** Counted from the earlier one. From the 31st, a month is complete on the last day of a shorter month. */
    public static long wholeMonths(Divisor months, long start, long end, Output out) {
        if (eitherInfinite(start, end)) {
            return none(out);
        }
        long earlier = Math.min(start, end);
        long later = Math.max(start, end);
        long from = Days.civil(Math.floorDiv(earlier, MICROS_PER_DAY));
        long to = Days.civil(Math.floorDiv(later, MICROS_PER_DAY));
        int due = Math.min(Days.day(from), Days.inMonth(Days.year(to), Days.month(to)));
        long spare = (Days.day(to) - due) * MICROS_PER_DAY + timeOfDay(later) - timeOfDay(earlier);
        long count = months.floorDiv(monthsBetween(from, to) + (spare >> 63));
        return end < start ? -count : count;
    }

    /** How many {@code unit}s of the wall clock can be added to {@code start}, or taken from it, without passing. */
    public static long wholeInZone(DatePart unit, Zone zone, long start, long end, Output out) {
        if (eitherInfinite(start, end)) {
            return none(out);
        }
        long startDay = localDay(zone, start);
        long endDay = localDay(zone, end);
        boolean inMonths = unit.months() > 0;
        int sign = Long.compare(end, start);
        // One more than the calendar shows, because the clock may have been set back over midnight.
        long count = sign + (inMonths ? Days.monthNumber(endDay) - Days.monthNumber(startDay) : endDay - startDay);
        while (count != 0) {
            long reached = Timestamps.plusLocal(zone, start, inMonths ? count : 0, inMonths ? 0 : count);
            if (reached != NONE && Long.compare(reached, end) != sign) {
                break;
            }
            count -= Long.signum(count);
        }
        return count / (inMonths ? unit.months() : unit.days());
    }

    /** Field by field, as in PostgreSQL: a month that is borrowed has as many days as the earlier one's. */
    public static void age(long end, long start, Output out) {
        if (eitherInfinite(start, end)) {
            out.setNull();
            return;
        }
        long earlier = Math.min(start, end);
        long later = Math.max(start, end);
        long from = Days.civil(Math.floorDiv(earlier, MICROS_PER_DAY));
        long to = Days.civil(Math.floorDiv(later, MICROS_PER_DAY));
        long micros = timeOfDay(later) - timeOfDay(earlier);
        long days = Days.day(to) - Days.day(from) + (micros >> 63);
        long months = monthsBetween(from, to) + (days >> 63);
        days += (days >> 63) & Days.inMonth(Days.year(from), Days.month(from));
        micros += (micros >> 63) & MICROS_PER_DAY;
        int sign = end < start ? -1 : 1;
        IntervalWords.put(sign * months, sign * days, sign * micros * Ticks.NANOS_PER_MICRO, out);
    }

    private static long monthsBetween(long fromCivil, long toCivil) {
        return (Days.year(toCivil) - Days.year(fromCivil)) * 12 + Days.month(toCivil) - Days.month(fromCivil);
    }

    private static long localDay(Zone zone, long instant) {
        long seconds = Math.floorDiv(instant, MICROS_PER_SECOND);
        return Math.floorDiv(seconds + zone.offsetAt(seconds), Ticks.SECONDS_PER_DAY);
    }

    private static long timeOfDay(long timestamp) {
        return Math.floorMod(timestamp, MICROS_PER_DAY);
    }

    private static long minus(Operation operation, long end, long start) {
        long difference = end - start;
        if (((end ^ start) & (end ^ difference)) < 0) {
            throw operation.overflow(start, end);
        }
        return difference;
    }

    private static boolean eitherInfinite(long start, long end) {
        return Ticks.isInfinite(start) || Ticks.isInfinite(end);
    }

    private static boolean eitherInfiniteDate(int start, int end) {
        return Ticks.isInfiniteDate(start) || Ticks.isInfiniteDate(end);
    }
}

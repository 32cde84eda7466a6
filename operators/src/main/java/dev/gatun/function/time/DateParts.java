package dev.gatun.function.time;

import static dev.gatun.scalar.Ticks.MICROS_PER_DAY;
import static dev.gatun.scalar.Ticks.MICROS_PER_SECOND;
import static dev.gatun.scalar.Ticks.NONE;

import dev.gatun.column.Output;
import dev.gatun.function.Operation;
import dev.gatun.scalar.DatePart;
import dev.gatun.scalar.Days;
import dev.gatun.scalar.IntervalWords;
import dev.gatun.scalar.Ticks;
import dev.gatun.scalar.Zone;

/** Reading and truncating by {@link DatePart}. An infinite value has no parts: they are null. */
public final class DateParts {
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;
    private static final double DAYS_PER_YEAR = 365.25;

    private DateParts() {}

    /** The commonest part, small enough to be inlined. */
    public static long year(int date, Output out) {
        return Ticks.isInfiniteDate(date) ? none(out) : Days.year(Days.civil(date));
    }

    public static long ofDate(DatePart part, int date, Output out) {
        if (Ticks.isInfiniteDate(date)) {
            return none(out);
        }
        long civil = Days.civil(date);
        long year = Days.year(civil);
        return switch (part) {
            case MILLENNIUM, CENTURY -> {
                int years = part.months() / 12;
                yield year > 0 ? (year - 1) / years + 1 : year / years - 1;
            }
            case DECADE -> year / 10;
            case YEAR -> year;
            case QUARTER -> (Days.month(civil) + 2) / 3;
            case MONTH -> Days.month(civil);
            case WEEK -> week(date);
            case DAY -> Days.day(civil);
            case DAYOFWEEK -> Math.floorMod(date + 4L, 7);
            case ISODOW -> date - Days.monday(date) + 1;
            case DAYOFYEAR -> date - Days.of(year, 1, 1) + 1;
            case ISOYEAR -> Days.isoYear(date);
            case YEARWEEK -> Days.isoYear(date) * 100 + (Days.isoYear(date) > 0 ? week(date) : -week(date));
            case ERA -> year > 0 ? 1 : 0;
            default -> 0;
        };
    }

    /** A part of the time of day, which starts again after {@code period} ticks and is {@code unit} nanoseconds long. */
    public static long ofClock(long period, long nanosPerTick, long unit, long ticks, Output out) {
        return Ticks.isInfinite(ticks) ? none(out) : Math.floorMod(ticks, period) * nanosPerTick / unit;
    }

    public static long offset(DatePart part, Zone zone, long perSecond, long instant, Output out) {
        if (Ticks.isInfinite(instant)) {
            return none(out);
        }
        int seconds = zone.offsetAt(Math.floorDiv(instant, perSecond));
        return part == DatePart.TIMEZONE
                ? seconds
                : part == DatePart.TIMEZONE_HOUR ? seconds / 3600 : seconds / 60 % 60;
    }

    public static double epoch(long perSecond, long ticks, Output out) {
        return Ticks.isInfinite(ticks) ? none(out) : (double) ticks / perSecond;
    }

    public static double julian(long perDay, long ticks, Output out) {
        return Ticks.isInfinite(ticks)
                ? none(out)
                : (double) Math.floorMod(ticks, perDay) / perDay + (Math.floorDiv(ticks, perDay) + JULIAN_DAY_OF_1970);
    }

    public static long ofInterval(DatePart part, long nanos, long calendar) {
        int months = IntervalWords.months(calendar);
        return switch (part) {
            case MILLENNIUM, CENTURY, DECADE, YEAR -> months / part.months();
            case QUARTER -> months % 12 / 3 + 1;
            case MONTH -> months % 12;
            case DAY -> IntervalWords.days(calendar);
            case HOUR -> nanos / part.nanos();
            default -> nanos % part.period() / part.nanos();
        };
    }

    public static double epochOfInterval(long nanos, long calendar) {
        int years = IntervalWords.months(calendar) / 12;
        int months = IntervalWords.months(calendar) % 12;
        double days = years * DAYS_PER_YEAR + months * IntervalWords.DAYS_PER_MONTH + IntervalWords.days(calendar);
        return days * Ticks.SECONDS_PER_DAY + (double) nanos / Ticks.NANOS_PER_SECOND;
    }

    /** {@code part} is a unit or the ISO year. */
    public static long truncate(Operation operation, DatePart part, long timestamp) {
        return Ticks.isInfinite(timestamp) ? timestamp : inRange(operation, startOf(part, timestamp), timestamp);
    }

    /** In an hour that the clock repeats, the result stays in the same pass through it. */
    public static long truncateInZone(Operation operation, DatePart part, Zone zone, long instant) {
        if (Ticks.isInfinite(instant)) {
            return instant;
        }
        long local = inRange(operation, Ticks.toLocal(zone, MICROS_PER_SECOND, instant), instant);
        long start = inRange(operation, startOf(part, local), instant);
        long seconds = Math.floorDiv(start, MICROS_PER_SECOND);
        int offset = zone.offsetOfLocal(seconds, (int) ((local - instant) / MICROS_PER_SECOND));
        return inRange(operation, Ticks.combine(-offset, MICROS_PER_SECOND, start), instant);
    }

    /** {@code part} is a unit. */
    public static void truncateInterval(DatePart part, long nanos, long calendar, Output out) {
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

    private static long startOf(DatePart part, long timestamp) {
        if (part.nanos() > 0) {
            long unit = Math.max(part.nanos() / Ticks.NANOS_PER_MICRO, 1);
            return Ticks.combine(Math.floorDiv(timestamp, unit), unit, 0);
        }
        long days = Math.floorDiv(timestamp, MICROS_PER_DAY);
        long start = switch (part) {
            case DAY -> days;
            case WEEK -> Days.monday(days);
            case ISOYEAR -> Days.startOfIsoYear(days);
            default -> {
                long civil = Days.civil(days);
                long months = Days.year(civil) * 12 + Days.month(civil) - 1;
                long kept = months - Math.floorMod(months, part.months());
                yield Days.of(Math.floorDiv(kept, 12), Math.floorMod(kept, 12) + 1, 1);
            }
        };
        return Ticks.combine(start, MICROS_PER_DAY, 0);
    }

    private static long inRange(Operation operation, long result, long argument) {
        if (result == NONE) {
            throw operation.overflow(argument);
        }
        return result;
    }

    private static long week(long days) {
        return (days - Days.startOfIsoYear(days)) / 7 + 1;
    }

    private static int none(Output out) {
        out.setNull();
        return 0;
    }
}

package dev.gatun.function.time;

import dev.gatun.column.Output;
import dev.gatun.scalar.DatePart;
import dev.gatun.scalar.Divisor;
import dev.gatun.scalar.IntervalWords;
import dev.gatun.scalar.Ticks;
import dev.gatun.scalar.Zone;

/** Reading the {@link DatePart}s of times, timestamps and intervals. An infinite value has no parts: they are null. */
public final class DateParts {
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;
    private static final double DAYS_PER_YEAR = 365.25;

    private DateParts() {}

    /** A part of the time of day, which starts again after {@code period} ticks and is {@code unit} nanoseconds long. */
    public static long ofClock(Divisor period, long nanosPerTick, Divisor unit, long ticks, Output out) {
        return Ticks.isInfinite(ticks) ? none(out) : unit.floorDiv(period.floorMod(ticks) * nanosPerTick);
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

    static int none(Output out) {
        out.setNull();
        return 0;
    }
}

package dev.gatun.function.cast;

import static dev.gatun.scalar.Ticks.NONE;

import dev.gatun.column.Output;
import dev.gatun.scalar.Divisor;
import dev.gatun.scalar.IntervalWords;
import dev.gatun.scalar.Ticks;
import dev.gatun.scalar.Zone;
import dev.gatun.text.CastStep;

/** Conversions among dates, times, timestamps, durations and intervals. An infinite value stays infinite. */
public final class TimeConversions {
    private TimeConversions() {}

    public static long dateToTimestamp(CastStep step, long perDay, int date, Output out) {
        return Ticks.isInfiniteDate(date)
                ? Integer.signum(date) * Long.MAX_VALUE
                : inRange(step, Ticks.combine(date, perDay, 0), date, out);
    }

    /** For ticks so fine that every count of them has a date. */
    public static int dateOf(Divisor perDay, long ticks) {
        return Ticks.isInfinite(ticks) ? Long.signum(ticks) * Integer.MAX_VALUE : (int) perDay.floorDiv(ticks);
    }

    public static int checkedDateOf(CastStep step, Divisor perDay, long ticks, Output out) {
        return Ticks.isInfinite(ticks) || Ticks.fitsDate(perDay.floorDiv(ticks))
                ? dateOf(perDay, ticks)
                : step.reject(ticks, out);
    }

    public static long timeOf(CastStep step, Divisor perDay, long ticks, Output out) {
        return Ticks.isInfinite(ticks) ? step.reject(ticks, out) : perDay.floorMod(ticks);
    }

    /** To finer ticks. {@code endless} says whether the type has infinite values. */
    public static long refine(CastStep step, boolean endless, long factor, long ticks, Output out) {
        return endless && Ticks.isInfinite(ticks) ? ticks : inRange(step, Ticks.combine(ticks, factor, 0), ticks, out);
    }

    /** To the nearest coarser tick; halves go away from zero. */
    public static long coarsen(boolean endless, Divisor factor, long ticks) {
        if (endless && Ticks.isInfinite(ticks)) {
            return ticks;
        }
        long whole = factor.quotient(ticks);
        long awayFromZero = (factor.value() - 1 - 2 * Math.abs(ticks - whole * factor.value())) >>> 63;
        return whole + awayFromZero * Long.signum(ticks);
    }

    /** To the coarser tick in which a timestamp lies. */
    public static long floor(Divisor factor, long ticks) {
        return Ticks.isInfinite(ticks) ? ticks : factor.floorDiv(ticks);
    }

    /** From an instant to its wall-clock reading, or back. */
    public static long shift(CastStep step, Zone zone, boolean toLocal, Divisor perSecond, long ticks, Output out) {
        if (Ticks.isInfinite(ticks)) {
            return ticks;
        }
        long seconds = perSecond.floorDiv(ticks);
        int offset = toLocal ? zone.offsetAt(seconds) : -zone.offsetOfLocal(seconds);
        return inRange(step, Ticks.combine(offset, perSecond.value(), ticks), ticks, out);
    }

    /** A duration that is too long for an interval's time, which ends at 292 years, is split into days and time. */
    public static void durationToInterval(CastStep step, long nanosPerTick, long ticks, Output out) {
        long perDay = Ticks.NANOS_PER_DAY / nanosPerTick;
        if (!IntervalWords.put(0, 0, Ticks.combine(ticks, nanosPerTick, 0), out)
                && !IntervalWords.put(0, ticks / perDay, ticks % perDay * nanosPerTick, out)) {
            step.reject(ticks, out);
        }
    }

    /** A month has no fixed length, so an interval with months is no duration. */
    public static long intervalToDuration(CastStep step, Divisor nanosPerTick, long nanos, long calendar, Output out) {
        long rest = coarsen(false, nanosPerTick, nanos);
        long ticks = Ticks.combine(IntervalWords.days(calendar), nanosPerTick.floorDiv(Ticks.NANOS_PER_DAY), rest);
        return ticks == NONE || IntervalWords.months(calendar) != 0 ? step.rejectWide(nanos, calendar, out) : ticks;
    }

    private static long inRange(CastStep step, long result, long given, Output out) {
        return result == NONE ? step.reject(given, out) : result;
    }
}

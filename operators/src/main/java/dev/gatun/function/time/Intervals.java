package dev.gatun.function.time;

import static dev.gatun.scalar.IntervalWords.DAYS_PER_MONTH;
import static dev.gatun.scalar.IntervalWords.days;
import static dev.gatun.scalar.IntervalWords.months;
import static dev.gatun.scalar.IntervalWords.put;
import static dev.gatun.scalar.Ticks.NANOS_PER_DAY;
import static dev.gatun.scalar.Ticks.NANOS_PER_MICRO;

import dev.gatun.column.Output;
import dev.gatun.function.Operation;
import dev.gatun.function.number.Means;
import dev.gatun.scalar.DatePart;
import dev.gatun.scalar.Int128;
import dev.gatun.scalar.IntervalWords;
import dev.gatun.scalar.Ticks;

/** Interval arithmetic. See {@link IntervalWords} for the layout. */
public final class Intervals {
    private Intervals() {}

    public static int monthsField(long nanos, long calendar) {
        return months(calendar);
    }

    public static int daysField(long nanos, long calendar) {
        return days(calendar);
    }

    public static long nanosField(long nanos, long calendar) {
        return nanos;
    }

    public static void ofCount(Operation operation, DatePart unit, long count, Output out) {
        long months = Ticks.combine(count, unit.months(), 0);
        if (!put(months, Ticks.combine(count, unit.days(), 0), Ticks.combine(count, unit.nanos(), 0), out)) {
            throw operation.overflow(count);
        }
    }

    /** For the units that take a fraction, to the nearest microsecond. */
    public static void ofAmount(Operation operation, DatePart unit, double amount, Output out) {
        double micros = Math.rint(amount * ((double) unit.nanos() / NANOS_PER_MICRO));
        if (Double.isNaN(micros) || !put(0, 0, Ticks.combine((long) micros, NANOS_PER_MICRO, 0), out)) {
            throw operation.overflow(Double.doubleToLongBits(amount));
        }
    }

    public static void add(
            Operation operation, int sign, long nanos, long calendar, long otherNanos, long other, Output out) {
        long months = months(calendar) + (long) sign * months(other);
        long days = days(calendar) + (long) sign * days(other);
        if (!put(months, days, Ticks.combine(otherNanos, sign, nanos), out)) {
            throw operation.overflow(nanos, calendar, otherNanos, other);
        }
    }

    public static void negate(Operation operation, long nanos, long calendar, Output out) {
        if (!putProduct(nanos, calendar, -1, out)) {
            throw operation.overflow(nanos, calendar);
        }
    }

    public static void multiply(Operation operation, long nanos, long calendar, long factor, Output out) {
        if (!putProduct(nanos, calendar, factor, out)) {
            throw operation.overflow(nanos, calendar, factor);
        }
    }

    /** Carries 24 hours to a day and 30 days to a month, leaving only the months negative. */
    public static void normalize(Operation operation, long nanos, long calendar, Output out) {
        long days = totalDays(nanos, calendar);
        long rest = Math.floorMod(nanos, NANOS_PER_DAY);
        if (!put(Math.floorDiv(days, DAYS_PER_MONTH), Math.floorMod(days, DAYS_PER_MONTH), rest, out)) {
            throw operation.overflow(nanos, calendar);
        }
    }

    /** As in PostgreSQL, a fraction of a month becomes days, and a fraction of a day becomes time. */
    public static void scale(Operation operation, boolean divide, long nanos, long calendar, double by, Output out) {
        if (divide && by == 0) {
            throw operation.divisionByZero(nanos, calendar, 0);
        }
        double months = divide ? months(calendar) / by : months(calendar) * by;
        double days = divide ? days(calendar) / by : days(calendar) * by;
        double daysOfMonths = toMillionths(months % 1 * DAYS_PER_MONTH);
        double seconds = toMillionths((days % 1 + daysOfMonths % 1) * Ticks.SECONDS_PER_DAY);
        long daysOfSeconds = (long) (seconds / Ticks.SECONDS_PER_DAY);
        double given = (double) nanos / NANOS_PER_MICRO;
        double micros = Math.rint((divide ? given / by : given * by)
                + (seconds - daysOfSeconds * (double) Ticks.SECONDS_PER_DAY) * Ticks.MICROS_PER_SECOND);
        long wholeDays = (long) days + (long) daysOfMonths + daysOfSeconds;
        if (Double.isNaN(micros)
                || !put((long) months, wholeDays, Ticks.combine((long) micros, NANOS_PER_MICRO, 0), out)) {
            throw operation.overflow(nanos, calendar, Double.doubleToLongBits(by));
        }
    }

    /** From the sums of each field, to the microsecond. What a field's division leaves goes to the next. */
    public static void mean(
            Operation operation,
            long monthsHigh,
            long months,
            long daysHigh,
            long days,
            long nanosHigh,
            long nanos,
            long count,
            Output out) {
        long meanMonths = Means.quotient(monthsHigh, months, count);
        long spareDays = (months - meanMonths * count) * DAYS_PER_MONTH;
        long meanDays = Means.quotient(daysHigh, days, count);
        long leftDays = days - meanDays * count + spareDays % count;
        long leftNanos = leftDays * NANOS_PER_DAY;
        long high = Int128.sumHigh(nanosHigh, nanos, Math.multiplyHigh(leftDays, NANOS_PER_DAY), leftNanos);
        long micros = Means.quotient(high, nanos + leftNanos, count * NANOS_PER_MICRO);
        if (!put(meanMonths, meanDays + spareDays / count, Ticks.combine(micros, NANOS_PER_MICRO, 0), out)) {
            throw operation.overflow();
        }
    }

    /** The longer if {@code direction} is 1 and the shorter if it is -1, a month being 30 days of 24 hours. */
    public static void extreme(int direction, long nanos, long calendar, long otherNanos, long other, Output out) {
        int order = Long.compare(totalDays(nanos, calendar), totalDays(otherNanos, other));
        if (order == 0) {
            order = Long.compare(Math.floorMod(nanos, NANOS_PER_DAY), Math.floorMod(otherNanos, NANOS_PER_DAY));
        }
        boolean first = direction * order >= 0;
        out.int128(first ? nanos : otherNanos, first ? calendar : other);
    }

    private static long totalDays(long nanos, long calendar) {
        return (long) months(calendar) * DAYS_PER_MONTH + days(calendar) + Math.floorDiv(nanos, NANOS_PER_DAY);
    }

    private static boolean putProduct(long nanos, long calendar, long factor, Output out) {
        long months = Ticks.combine(months(calendar), factor, 0);
        return put(months, Ticks.combine(days(calendar), factor, 0), Ticks.combine(nanos, factor, 0), out);
    }

    private static double toMillionths(double value) {
        return Math.rint(value * 1e6) / 1e6;
    }
}

package dev.gatun.text;

import static dev.gatun.scalar.Ticks.NANOS_PER_SECOND;
import static dev.gatun.scalar.Ticks.NONE;

import dev.gatun.column.Output;
import dev.gatun.scalar.DatePart;
import dev.gatun.scalar.Days;
import dev.gatun.scalar.Ticks;
import dev.gatun.scalar.Zone;
import dev.gatun.type.DecimalType;

/** Reads dates, times and timestamps. Only an instant heeds an offset or zone; the others check it and drop it. */
public final class TimeParser {
    private static final int NO_OFFSET = Integer.MIN_VALUE;
    private static final int MOST_YEAR_DIGITS = 9;

    private TimeParser() {}

    public static int toDate(CastStep step, long text, int length, Output out) {
        Scanner in = Scanner.trimmed(text, length, out);
        int infinity = infinity(in);
        if (infinity != 0) {
            return infinity * Integer.MAX_VALUE;
        }
        return readTimestamp(in) && Ticks.fitsDate(in.days) ? (int) in.days : step.rejectText(text, length, out);
    }

    public static long toTime(CastStep step, long nanosPerTick, long text, int length, Output out) {
        Scanner in = Scanner.trimmed(text, length, out);
        long start = in.position;
        in.days = 0;
        if (!(readTime(in) && readOffset(in))) {
            in.position = start;
            if (!readTimestamp(in)) {
                return step.rejectText(text, length, out);
            }
            in.nanos %= Ticks.NANOS_PER_DAY;
        }
        return in.nanos / nanosPerTick;
    }

    /** {@code zone} is where a text that names none is read, if the result is an instant. */
    public static long toTimestamp(
            CastStep step, boolean instant, Zone zone, long nanosPerTick, long text, int length, Output out) {
        Scanner in = Scanner.trimmed(text, length, out);
        int infinity = infinity(in);
        if (infinity != 0) {
            return infinity * Long.MAX_VALUE;
        }
        if (!readTimestamp(in)) {
            return step.rejectText(text, length, out);
        }
        long seconds = localSeconds(in);
        if (instant) {
            seconds -= in.offset != NO_OFFSET ? in.offset : zone.offsetOfLocal(seconds);
        }
        long ticks =
                Ticks.combine(seconds, NANOS_PER_SECOND / nanosPerTick, in.nanos % NANOS_PER_SECOND / nanosPerTick);
        return ticks == NONE ? step.rejectText(text, length, out) : ticks;
    }

    /** A duration as it is written: a time that may be negative or pass 24 hours. */
    public static long toDuration(CastStep step, long nanosPerTick, long text, int length, Output out) {
        Scanner in = Scanner.trimmed(text, length, out);
        int sign = in.sign();
        long hours = in.number(1, DecimalType.MAX_LONG_PRECISION);
        long rest = afterHours(in);
        long ticks = Ticks.combine(hours, DatePart.HOUR.nanos() / nanosPerTick, rest / nanosPerTick);
        return hours < 0 || rest < 0 || ticks == NONE || !in.atEnd()
                ? step.rejectText(text, length, out)
                : sign * ticks;
    }

    /** Reads what follows the hours of a time, from the colon on, as nanoseconds; -1 if it is not valid. */
    static long afterHours(Scanner in) {
        long minutes = in.take(':') ? in.number(1, 2) : -1;
        long seconds = 0;
        long fraction = 0;
        if (in.take(':')) {
            seconds = in.number(1, 2);
            fraction = in.take('.') ? in.billionths() : 0;
        }
        boolean valid = minutes >= 0 && minutes < 60 && seconds >= 0 && seconds < 60;
        return valid ? (minutes * 60 + seconds) * NANOS_PER_SECOND + fraction : -1;
    }

    /** 1 or -1 for an infinite value, else 0. */
    static int infinity(Scanner in) {
        if (Scanner.isDigit(in.peek(0))) {
            return 0;
        }
        if (in.takeLast("infinity") || in.takeLast("inf")) {
            return 1;
        }
        return in.takeLast("-infinity") || in.takeLast("-inf") ? -1 : 0;
    }

    private static boolean readTimestamp(Scanner in) {
        in.days = 0;
        in.nanos = 0;
        in.offset = NO_OFFSET;
        if (in.takeLast("epoch")) {
            in.offset = 0;
            return true;
        }
        if (!readDate(in)) {
            return false;
        }
        if (in.take('t') || in.take(' ')) {
            in.skipSpaces();
            return readTime(in) && readOffset(in);
        }
        return in.atEnd();
    }

    private static boolean readDate(Scanner in) {
        boolean negative = in.take('-');
        long year = in.number(1, MOST_YEAR_DIGITS);
        int separator = in.peek(0);
        if (year < 0 || "-/\\ ".indexOf(separator) < 0) {
            return false;
        }
        in.position++;
        int month = (int) in.number(1, 2);
        int day = in.take(separator) ? (int) in.number(1, 2) : -1;
        if (in.take(" (bc)")) {
            if (negative || year == 0) {
                return false;
            }
            year = 1 - year;
        } else if (negative) {
            year = -year;
        }
        if (month < 1 || month > 12 || day < 1 || day > Days.inMonth(year, month)) {
            return false;
        }
        in.days = Days.of(year, month, day);
        return true;
    }

    private static boolean readTime(Scanner in) {
        long hours = in.number(1, 2);
        long rest = afterHours(in);
        in.nanos = hours * DatePart.HOUR.nanos() + rest;
        return hours >= 0 && rest >= 0 && in.nanos <= Ticks.NANOS_PER_DAY;
    }

    /** Reads to the end: nothing, Z, an offset or a zone's name. */
    private static boolean readOffset(Scanner in) {
        if (in.atEnd()) {
            return true;
        }
        if (in.takeLast("z")) {
            in.offset = 0;
            return true;
        }
        in.skipSpaces();
        if (in.peek(0) != '+' && in.peek(0) != '-') {
            Zone zone = in.zoneNamed(in.remaining());
            in.offset = zone == null ? NO_OFFSET : zone.offsetOfLocal(localSeconds(in));
            return zone != null;
        }
        int sign = in.sign();
        long seconds = 0;
        for (int unit = 3600; unit == 3600 || (unit > 0 && !in.atEnd()); unit /= 60) {
            if (unit < 3600) {
                in.take(':');
            }
            long field = in.number(2, 2);
            if (field < 0 || field >= 60) {
                return false;
            }
            seconds += field * unit;
        }
        in.offset = (int) (sign * seconds);
        return in.atEnd();
    }

    private static long localSeconds(Scanner in) {
        return in.days * Ticks.SECONDS_PER_DAY + in.nanos / NANOS_PER_SECOND;
    }
}

package dev.gatun.text;

import static dev.gatun.scalar.Ticks.NANOS_PER_SECOND;
import static dev.gatun.scalar.Ticks.SECONDS_PER_DAY;

import dev.gatun.column.Output;
import dev.gatun.scalar.Days;
import dev.gatun.scalar.IntervalWords;
import dev.gatun.scalar.Ticks;
import dev.gatun.scalar.Zone;

/** Writes dates, times, timestamps and intervals as text, whatever their bits. */
public final class TimeFormatter {
    private TimeFormatter() {}

    public static void ofDate(int date, Output out) {
        if (Ticks.isInfiniteDate(date)) {
            infinity(date, out);
            return;
        }
        long start = out.reserve(Ascii.LONGEST_VALUE);
        Ascii.commit(start, date(start, date), out);
    }

    /** A time of day, or a duration, which may be negative or pass 24 hours. */
    public static void ofTime(long perSecond, long ticks, Output out) {
        long start = out.reserve(Ascii.LONGEST_VALUE);
        Ascii.commit(start, span(start, perSecond, ticks), out);
    }

    /** {@code zone} matters only for an instant. */
    public static void ofTimestamp(boolean instant, Zone zone, long perSecond, long ticks, Output out) {
        if (Ticks.isInfinite(ticks)) {
            infinity(ticks, out);
            return;
        }
        long seconds = Math.floorDiv(ticks, perSecond);
        int offset = instant ? zone.offsetAt(seconds) : 0;
        long time = Math.floorMod(seconds, SECONDS_PER_DAY) + offset;
        long start = out.reserve(Ascii.LONGEST_VALUE);
        long at = date(start, Math.floorDiv(seconds, SECONDS_PER_DAY) + Math.floorDiv(time, SECONDS_PER_DAY));
        long ticksOfDay = Math.floorMod(time, SECONDS_PER_DAY) * perSecond + Math.floorMod(ticks, perSecond);
        at = span(Ascii.put(at, ' '), perSecond, ticksOfDay);
        Ascii.commit(start, instant ? offset(at, offset) : at, out);
    }

    public static void ofInterval(long nanos, long calendar, Output out) {
        long start = out.reserve(Ascii.LONGEST_VALUE);
        long at = field(start, IntervalWords.months(calendar) / 12, " year");
        at = field(at, IntervalWords.months(calendar) % 12, " month");
        at = field(at, IntervalWords.days(calendar), " day");
        Ascii.commit(start, nanos != 0 || at == start ? span(at, NANOS_PER_SECOND, nanos) : at - 1, out);
    }

    private static void infinity(long sign, Output out) {
        NumberFormatter.putWord(sign > 0 ? "infinity" : "-infinity", out);
    }

    private static long date(long start, long days) {
        long civil = Days.civil(days);
        long year = Days.year(civil);
        long at = Ascii.digits(start, year > 0 ? year : 1 - year, 4);
        at = Ascii.digits(Ascii.put(at, '-'), Days.month(civil), 2);
        at = Ascii.digits(Ascii.put(at, '-'), Days.day(civil), 2);
        return year > 0 ? at : Ascii.put(at, " (BC)");
    }

    private static long span(long start, long perSecond, long ticks) {
        long seconds = ticks / perSecond;
        long at = Ascii.digits(ticks < 0 ? Ascii.put(start, '-') : start, seconds / 3600, 2);
        at = Ascii.digits(Ascii.put(at, ':'), seconds / 60 % 60, 2);
        at = Ascii.digits(Ascii.put(at, ':'), seconds % 60, 2);
        long fraction = ticks % perSecond * (NANOS_PER_SECOND / perSecond);
        if (fraction == 0) {
            return at;
        }
        int places = 9;
        for (; fraction % 10 == 0; places--) {
            fraction /= 10;
        }
        return Ascii.digits(Ascii.put(at, '.'), fraction, places);
    }

    static long offset(long start, int seconds) {
        long at = Ascii.digits(Ascii.put(start, seconds < 0 ? '-' : '+'), seconds / 3600, 2);
        if (seconds % 3600 != 0) {
            at = Ascii.digits(Ascii.put(at, ':'), seconds / 60 % 60, 2);
        }
        return seconds % 60 == 0 ? at : Ascii.digits(Ascii.put(at, ':'), seconds % 60, 2);
    }

    /** With a space after it; nothing for zero. */
    private static long field(long at, int count, String unit) {
        return count == 0 ? at : Ascii.put(Ascii.put(Ascii.signed(at, count), unit), Math.abs(count) == 1 ? " " : "s ");
    }
}

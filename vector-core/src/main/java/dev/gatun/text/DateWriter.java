package dev.gatun.text;

import static dev.gatun.scalar.Ticks.SECONDS_PER_DAY;

import dev.gatun.column.Output;
import dev.gatun.memory.Raw;
import dev.gatun.scalar.Days;
import dev.gatun.scalar.Divisor;
import dev.gatun.scalar.Ticks;
import dev.gatun.scalar.Zone;

/** Writes dates and timestamps in a {@link DateFormat}. An infinite value is written as its cast writes it. */
public final class DateWriter {
    private DateWriter() {}

    public static void ofDate(DateFormat format, int date, Output out) {
        if (Ticks.isInfiniteDate(date)) {
            TimeFormatter.ofDate(date, out);
        } else {
            write(format, date, 0, 0, 0, "", out);
        }
    }

    /** {@code zone} is UTC for a wall-clock reading, which has no zone's name to write. */
    public static void ofTimestamp(
            DateFormat format,
            boolean instant,
            Zone zone,
            Divisor perSecond,
            long nanosPerTick,
            long ticks,
            Output out) {
        if (Ticks.isInfinite(ticks)) {
            TimeFormatter.ofTimestamp(instant, zone, perSecond.value(), ticks, out);
            return;
        }
        long seconds = perSecond.floorDiv(ticks);
        int offset = zone.offsetAt(seconds);
        long time = Math.floorMod(seconds, SECONDS_PER_DAY) + offset;
        long days = Math.floorDiv(seconds, SECONDS_PER_DAY) + Math.floorDiv(time, SECONDS_PER_DAY);
        int nanos = (int) (perSecond.floorMod(ticks) * nanosPerTick);
        write(
                format,
                days,
                (int) Math.floorMod(time, SECONDS_PER_DAY),
                nanos,
                offset,
                instant ? zone.toString() : "",
                out);
    }

    private static void write(
            DateFormat format, long days, int second, int nanos, int offset, String zone, Output out) {
        long civil = Days.civil(days);
        long start = out.reserve(format.longest);
        long at = start;
        for (int step : format.steps) {
            char code = (char) (step & 0xFF);
            if (step < DateFormat.CODE) {
                at = Ascii.put(at, code);
                continue;
            }
            at = switch (code) {
                case 'Y' -> year(at, Days.year(civil));
                case 'm' -> pair(at, Days.month(civil), step);
                case 'd' -> pair(at, Days.day(civil), step);
                case 'H' -> pair(at, second / 3600, step);
                case 'M' -> pair(at, second / 60 % 60, step);
                case 'S' -> pair(at, second % 60, step);
                case 'I' -> pair(at, (second / 3600 + 11) % 12 + 1, step);
                case 'p' -> Ascii.put(at, second < SECONDS_PER_DAY / 2 ? "AM" : "PM");
                case 'g' -> Ascii.digits(at, nanos / 1_000_000, 3);
                case 'f' -> Ascii.digits(at, nanos / 1_000, 6);
                case 'n' -> Ascii.digits(at, nanos, 9);
                case 'z' -> TimeFormatter.offset(at, offset);
                case 'Z' -> Ascii.put(at, zone);
                default -> calendar(at, step, days, civil);
            };
        }
        Ascii.commit(start, at, out);
    }

    private static long calendar(long at, int step, long days, long civil) {
        int fromMonday = (int) (days - Days.monday(days));
        int fromSunday = (fromMonday + 1) % 7;
        return switch (step & 0xFF) {
            case 'a' -> shortName(at, DateFormat.WEEKDAYS.get(fromMonday));
            case 'A' -> Ascii.put(at, DateFormat.WEEKDAYS.get(fromMonday));
            case 'b' -> shortName(at, DateFormat.MONTHS.get(Days.month(civil) - 1));
            case 'B' -> Ascii.put(at, DateFormat.MONTHS.get(Days.month(civil) - 1));
            case 'u' -> Ascii.digits(at, fromMonday + 1, 1);
            case 'w' -> Ascii.digits(at, fromSunday, 1);
            case 'y' -> pair(at, (int) Math.abs(Days.year(civil) % 100), step);
            case 'G' -> year(at, Days.isoYear(days));
            case 'V' -> pair(at, Days.isoWeek(days), step);
            case 'U' -> pair(at, (Days.dayOfYear(days) + 6 - fromSunday) / 7, step);
            case 'W' -> pair(at, (Days.dayOfYear(days) + 6 - fromMonday) / 7, step);
            default -> Ascii.digits(at, Days.dayOfYear(days), step < DateFormat.UNPADDED ? 3 : 1);
        };
    }

    private static long year(long at, long year) {
        return year < 0 || year > 9999
                ? Ascii.signed(at, year)
                : pair(pair(at, (int) year / 100, 0), (int) year % 100, 0);
    }

    private static long pair(long at, int value, int step) {
        if (step >= DateFormat.UNPADDED && value < 10) {
            return Ascii.put(at, (char) ('0' + value));
        }
        Raw.putShort(at, (short) (('0' + value / 10) | (('0' + value % 10) << 8)));
        return at + 2;
    }

    private static long shortName(long at, String name) {
        Ascii.put(at, name);
        return at + DateFormat.SHORT_NAME;
    }
}

package dev.gatun.text;

import static dev.gatun.scalar.Ticks.NANOS_PER_SECOND;
import static dev.gatun.scalar.Ticks.NONE;

import dev.gatun.column.Output;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Raw;
import dev.gatun.scalar.Days;
import dev.gatun.scalar.Int128;
import dev.gatun.scalar.Ticks;
import dev.gatun.scalar.Zone;
import dev.gatun.type.Resolution;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads timestamps in a {@link DateFormat}. One instance serves a whole batch. */
public final class DateReader {
    private static final int ABSENT = -1;

    /** What is assumed of a text that has no year. */
    private static final int DEFAULT_YEAR = 1900;

    /** The first two-digit year that is taken to be in the 1900s, as in POSIX. */
    private static final int PIVOT_YEAR = 69;

    private static final List<String> MONTHS = lower(DateFormat.MONTHS, Integer.MAX_VALUE);
    private static final List<String> SHORT_MONTHS = lower(DateFormat.MONTHS, DateFormat.SHORT_NAME);
    private static final List<String> WEEKDAYS = lower(DateFormat.WEEKDAYS, Integer.MAX_VALUE);
    private static final List<String> SHORT_WEEKDAYS = lower(DateFormat.WEEKDAYS, DateFormat.SHORT_NAME);
    private static final List<String> HALVES = List.of("am", "pm");

    /**
     * A call of {@code strptime}.
     *
     * @param formats tried in order
     * @param zone where a text that has no offset or zone of its own is read
     */
    public record Reading(List<DateFormat> formats, Zone zone, Resolution resolution, boolean orNull) {
        public Reading {
            for (DateFormat format : formats) {
                if (format.has('V') && (format.has('Y') || format.has('y'))) {
                    throw format.invalid("has the ISO week %V, which needs the ISO year %G");
                }
            }
        }
    }

    private final Scanner in = new Scanner();
    private int year;
    private int month;
    private int day;
    private int dayOfYear;
    private int isoYear;
    private int week;
    private int weekCode;
    private int weekday;
    private int hour;
    private int half;
    private int minute;
    private int second;
    private int nanos;
    private @Nullable Zone zone;

    private DateReader() {}

    public static long toTimestamp(Reading reading, long text, int length, Output out) {
        DateReader reader = out.workspace(DateReader.class, DateReader::new);
        for (int index = 0; index < reading.formats.size(); index++) {
            reader.start(reading.zone, text, length);
            long ticks = reader.matches(reading.formats.get(index)) ? reader.ticks(reading.resolution) : NONE;
            if (ticks != NONE) {
                return ticks;
            }
        }
        Scanner in = reader.in.trim(text, length);
        int infinity = TimeParser.infinity(in);
        if (infinity != 0 || in.takeLast("epoch")) {
            return infinity * Long.MAX_VALUE;
        }
        if (!reading.orNull) {
            String formats =
                    reading.formats.stream().map(each -> "\"" + each + "\"").collect(Collectors.joining(" or "));
            throw new GatunException(
                    ErrorCode.CONVERSION,
                    "cannot read " + CastStep.quoted(text, length) + " as a timestamp in the format " + formats);
        }
        out.setNull();
        return 0;
    }

    private void start(Zone assumed, long text, int length) {
        in.position = text;
        in.end = text + length;
        in.skipSpaces();
        in.offset = 0;
        zone = assumed;
        year = month = day = dayOfYear = isoYear = week = weekday = half = ABSENT;
        hour = minute = second = nanos = 0;
    }

    private boolean matches(DateFormat format) {
        boolean afterSpace = true;
        for (int step : format.steps) {
            boolean space = Scanner.isSpace(step);
            if (step >= DateFormat.CODE) {
                if (read(step & 0xFF) == ABSENT) {
                    return false;
                }
            } else if (space) {
                long before = in.position;
                in.skipSpaces();
                if (in.position == before && !afterSpace) {
                    return false;
                }
            } else if (in.atEnd() || Raw.getByte(in.position++) != (byte) step) {
                return false;
            }
            afterSpace = space;
        }
        in.skipSpaces();
        return in.atEnd();
    }

    /** Gives {@link #ABSENT} if the text does not fit the code. */
    @SuppressWarnings("AssignmentExpression") // A table of codes and their fields.
    private int read(int code) {
        return switch (code) {
            case 'Y' -> year = number(4, 0, 9999);
            case 'm' -> month = number(2, 1, 12);
            case 'd' -> day = number(2, 1, 31);
            case 'H' -> hour = number(2, 0, 23);
            case 'M' -> minute = number(2, 0, 59);
            case 'S' -> second = number(2, 0, 59);
            default -> readRarer(code);
        };
    }

    @SuppressWarnings("AssignmentExpression") // A table of codes and their fields.
    private int readRarer(int code) {
        return switch (code) {
            case 'y' -> {
                int last = number(2, 0, 99);
                year = last + (last < PIVOT_YEAR ? 2000 : 1900);
                yield last;
            }
            case 'I' -> hour = number(2, 1, 12);
            case 'p' -> half = name(HALVES, 0);
            case 'g' -> nanos = fraction(3);
            case 'f' -> nanos = fraction(6);
            case 'n' -> nanos = fraction(9);
            case 'b' -> month = name(SHORT_MONTHS, 1);
            case 'B' -> month = name(MONTHS, 1);
            case 'a' -> name(SHORT_WEEKDAYS, 1);
            case 'A' -> name(WEEKDAYS, 1);
            case 'j' -> dayOfYear = number(3, 1, 366);
            case 'G' -> isoYear = number(4, 0, 9999);
            case 'u' -> weekday = number(1, 1, 7);
            case 'w' -> weekday = number(1, 0, 6);
            case 'z' -> readOffset();
            case 'Z' -> readZone();
            default -> {
                weekCode = code;
                yield week = number(2, code == 'V' ? 1 : 0, 53);
            }
        };
    }

    private int number(int mostDigits, int least, int greatest) {
        int value = (int) in.number(1, mostDigits);
        return value >= least && value <= greatest ? value : ABSENT;
    }

    private int fraction(int mostDigits) {
        long start = in.position;
        long value = in.number(1, mostDigits);
        return value < 0 ? ABSENT : (int) (value * Int128.powerOfTen(9 - (int) (in.position - start)));
    }

    private int name(List<String> names, int first) {
        for (int index = 0; index < names.size(); index++) {
            if (in.take(names.get(index))) {
                return first + index;
            }
        }
        return ABSENT;
    }

    private int readOffset() {
        if (in.peek(0) != '+' && in.peek(0) != '-') {
            return ABSENT;
        }
        zone = null;
        int sign = in.sign();
        in.offset = 0;
        for (int unit = 3600; unit > 0; unit /= 60) {
            if (unit < 3600 && !in.take(':') && !Scanner.isDigit(in.peek(0))) {
                break;
            }
            int field = (int) in.number(2, 2);
            if (field < 0) {
                return ABSENT;
            }
            in.offset += sign * field * unit;
        }
        return 0;
    }

    private int readZone() {
        in.skipSpaces();
        int length = 0;
        while (Character.isLetterOrDigit(in.peek(length)) || "_/+-:".indexOf(in.peek(length)) >= 0) {
            length++;
        }
        Zone named = in.zoneNamed(length);
        in.position += length;
        // An offset says more than a name does.
        zone = zone == null ? null : named;
        return named == null ? ABSENT : 0;
    }

    private long ticks(Resolution resolution) {
        long days = days();
        if (days == NONE || (half != ABSENT && hour > 12)) {
            return NONE;
        }
        int hourOfDay = half == ABSENT ? hour : hour % 12 + 12 * half;
        long local = days * Ticks.SECONDS_PER_DAY + hourOfDay * 3600L + minute * 60L + second;
        long seconds = local - (zone == null ? in.offset : zone.offsetOfLocal(local));
        return resolution == Resolution.NANOSECOND
                ? Ticks.combine(seconds, NANOS_PER_SECOND, nanos)
                : seconds * Ticks.MICROS_PER_SECOND + nanos / Ticks.NANOS_PER_MICRO;
    }

    /** A month or its day decides if there is one, then a day of the year, then a week. */
    private long days() {
        int givenYear = year != ABSENT ? year : isoYear != ABSENT ? isoYear : DEFAULT_YEAR;
        if (month != ABSENT || day != ABSENT) {
            int givenMonth = Math.max(month, 1);
            return day > Days.inMonth(givenYear, givenMonth) ? NONE : Days.of(givenYear, givenMonth, Math.max(day, 1));
        }
        long newYear = Days.of(givenYear, 1, 1);
        if (dayOfYear != ABSENT) {
            return newYear + dayOfYear - 1;
        }
        int fromMonday = weekday == ABSENT ? 0 : (weekday + 6) % 7;
        if (week == ABSENT ? year == ABSENT && isoYear != ABSENT : weekCode == 'V') {
            return Days.monday(newYear + 3) + 7L * (Math.max(week, 1) - 1) + fromMonday;
        }
        if (week == ABSENT) {
            return newYear;
        }
        // Week 1 starts on the year's first Sunday or Monday.
        return weekCode == 'U'
                ? Days.monday(newYear) - 1 + 7L * week + (weekday == ABSENT ? 0 : weekday % 7)
                : Days.monday(newYear - 1) + 7L * week + fromMonday;
    }

    private static List<String> lower(List<String> names, int mostLetters) {
        return names.stream()
                .map(name ->
                        name.substring(0, Math.min(name.length(), mostLetters)).toLowerCase(Locale.ROOT))
                .toList();
    }
}

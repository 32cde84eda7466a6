package dev.gatun.text;

import static dev.gatun.scalar.Ticks.NANOS_PER_SECOND;
import static dev.gatun.scalar.Ticks.NONE;
import static dev.gatun.text.DateFields.ABSENT;

import dev.gatun.column.Output;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Raw;
import dev.gatun.scalar.Int128;
import dev.gatun.scalar.Ticks;
import dev.gatun.scalar.Zone;
import dev.gatun.type.Resolution;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads timestamps in a {@link DateFormat}. One instance serves a whole batch. */
public final class DateReader {

    private static final Names MONTHS = new Names(DateFormat.MONTHS, Integer.MAX_VALUE);
    private static final Names SHORT_MONTHS = new Names(DateFormat.MONTHS, DateFormat.SHORT_NAME);
    private static final Names WEEKDAYS = new Names(DateFormat.WEEKDAYS, Integer.MAX_VALUE);
    private static final Names SHORT_WEEKDAYS = new Names(DateFormat.WEEKDAYS, DateFormat.SHORT_NAME);
    private static final Names HALVES = new Names(List.of("am", "pm"), Integer.MAX_VALUE);

    /** For each code that is a plain number, by its letter: how it is written. */
    private static final @Nullable Digits[] NUMBERS = new Digits['z' + 1];

    static {
        NUMBERS['Y'] = new Digits(4, 0, 9999);
        NUMBERS['G'] = new Digits(4, 0, 9999);
        NUMBERS['y'] = new Digits(2, 0, 99);
        NUMBERS['m'] = new Digits(2, 1, 12);
        NUMBERS['d'] = new Digits(2, 1, 31);
        NUMBERS['j'] = new Digits(3, 1, 366);
        NUMBERS['U'] = new Digits(2, 0, 53);
        NUMBERS['W'] = new Digits(2, 0, 53);
        NUMBERS['V'] = new Digits(2, 1, 53);
        NUMBERS['u'] = new Digits(1, 1, 7);
        NUMBERS['w'] = new Digits(1, 0, 6);
        NUMBERS['H'] = new Digits(2, 0, 23);
        NUMBERS['I'] = new Digits(2, 1, 12);
        NUMBERS['M'] = new Digits(2, 0, 59);
        NUMBERS['S'] = new Digits(2, 0, 59);
    }

    private record Digits(int most, int least, int greatest) {}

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

    private final DateFields fields = new DateFields();

    private @Nullable Zone zone;

    private DateReader() {}

    public static long toTimestamp(Reading reading, long text, int length, Output out) {
        DateReader reader = out.workspace(DateReader.class, DateReader::new);
        for (int index = 0; index < reading.formats.size(); index++) {
            long ticks = reader.read(reading, reading.formats.get(index), text, length);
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

    private long read(Reading reading, DateFormat format, long text, int length) {
        FixedLayout layout = format.layout;
        long local = layout == null ? NONE : layout.seconds(text, length);
        if (layout != null && local != NONE) {
            return ticks(reading.resolution, local - reading.zone.offsetOfLocal(local), layout.nanos(text));
        }
        start(reading.zone, text, length);
        local = matches(format) ? fields.seconds() : NONE;
        if (local == NONE) {
            return NONE;
        }
        return ticks(
                reading.resolution, local - (zone == null ? in.offset : zone.offsetOfLocal(local)), fields.nanos());
    }

    private void start(Zone assumed, long text, int length) {
        in.position = text;
        in.end = text + length;
        in.skipSpaces();
        in.offset = 0;
        zone = assumed;
        fields.clear();
    }

    private boolean matches(DateFormat format) {
        boolean afterSpace = true;
        for (int step : format.steps) {
            boolean space = Scanner.isSpace(step);
            if (step >= DateFormat.CODE) {
                int code = step & 0xFF;
                Digits digits = NUMBERS[code];
                int value = digits != null ? number(digits) : readCode(code);
                if (value == ABSENT) {
                    return false;
                }
                fields.set(code, value);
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

    /** Gives {@link DateFields#ABSENT} if the text does not fit, as {@link #readCode} does. */
    private int number(Digits digits) {
        int value = (int) in.number(1, digits.most);
        return value >= digits.least && value <= digits.greatest ? value : ABSENT;
    }

    private int readCode(int code) {
        return switch (code) {
            case 'p' -> name(HALVES, 0);
            case 'g' -> fraction(3);
            case 'f' -> fraction(6);
            case 'n' -> fraction(9);
            case 'b' -> name(SHORT_MONTHS, 1);
            case 'B' -> name(MONTHS, 1);
            case 'a' -> name(SHORT_WEEKDAYS, 1);
            case 'A' -> name(WEEKDAYS, 1);
            case 'z' -> readOffset();
            default -> readZone();
        };
    }

    private int fraction(int mostDigits) {
        long start = in.position;
        long value = in.number(1, mostDigits);
        return value < 0 ? ABSENT : (int) (value * Int128.powerOfTen(9 - (int) (in.position - start)));
    }

    private int name(Names names, int first) {
        int start = (in.peek(0) << 16) | (in.peek(1) << 8) | (names.words[0].length() > 2 ? in.peek(2) : 0);
        int index = 0;
        for (int each = 0; each < names.starts.length; each++) {
            index = names.starts[each] == start ? each : index;
        }
        return in.take(names.words[index]) ? first + index : ABSENT;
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

    private static long ticks(Resolution resolution, long seconds, int nanos) {
        return resolution == Resolution.NANOSECOND
                ? Ticks.combine(seconds, NANOS_PER_SECOND, nanos)
                : seconds * Ticks.MICROS_PER_SECOND + nanos / Ticks.NANOS_PER_MICRO;
    }

    /** Words in lower case, which their first three letters tell apart. */
    private static final class Names {
        final String[] words;
        final int[] starts;

        Names(List<String> names, int mostLetters) {
            words = names.stream()
                    .map(name -> name.substring(0, Math.min(name.length(), mostLetters))
                            .toLowerCase(Locale.ROOT))
                    .toArray(String[]::new);
            starts = Arrays.stream(words)
                    .mapToInt(word ->
                            (word.charAt(0) << 16) | (word.charAt(1) << 8) | (word.length() > 2 ? word.charAt(2) : 0))
                    .toArray();
        }
    }
}

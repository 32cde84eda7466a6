package dev.gatun.csv.write;

import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds text that a reader would trim, or take for another type, unless it had quotes. It errs toward quoting. */
final class Lookalikes {
    private static final List<String> WORDS = List.of("true", "false", "nan", "inf", "infinity");
    private static final String MONTHS_AND_DAYS = "janfebmaraprmayjunjulaugsepoctnovdecmontuewedthufrisatsun";
    private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_]\\w*");

    /** A number or date has a digit by here, and starts with no letter, unless with one of those names. */
    private static final int FIRST_DIGIT_WITHIN = 12;

    /** Each of those names as a little-endian number. */
    private static final int[] STARTS = IntStream.range(0, MONTHS_AND_DAYS.length() / 3)
            .map(name -> MONTHS_AND_DAYS.charAt(3 * name)
                    | (MONTHS_AND_DAYS.charAt(3 * name + 1) << 8)
                    | (MONTHS_AND_DAYS.charAt(3 * name + 2) << 16))
            .toArray();

    private Lookalikes() {}

    /** For the name of a column. */
    static boolean couldBeMisread(String name) {
        if (IDENTIFIER.matcher(name).matches()) {
            return WORDS.contains(name.toLowerCase(Locale.ROOT));
        }
        byte[] bytes = name.getBytes(StandardCharsets.UTF_8);
        try (MemoryPool pool = new MemoryPool(Long.MAX_VALUE);
                Scratch scratch = new Scratch(pool)) {
            long copy = scratch.allocate(bytes.length).address();
            Raw.putBytes(copy, bytes);
            return name.contains("\\") || couldBeMisread(copy, bytes.length);
        }
    }

    static boolean couldBeMisread(long text, int length) {
        if (length == 0) {
            return true;
        }
        int first = codePoint(text, length);
        return isBlank(first)
                || endsBlank(text, length)
                || first == '+'
                || first == '-'
                || first == '#'
                || first == '('
                || (!Character.isLetter(first) && hasEarlyDigit(text, length))
                || (length >= 3 && (isWord(text, length) || isDateOrHint(text, length)));
    }

    static boolean hasEarlyDigit(long text, int length) {
        boolean found = false;
        for (int index = 0; index < Math.min(length, FIRST_DIGIT_WITHIN); index++) {
            found |= (char) (Raw.getByte(text + index) - '0') < 10;
        }
        return found;
    }

    /** As in {@code Jan 5 2024}, or Excel's first line {@code sep=;}. */
    private static boolean isDateOrHint(long text, int length) {
        int start = (Raw.getShort(text) & 0xFFFF) | ((Raw.getByte(text + 2) & 0xFF) << 16) | 0x202020;
        boolean named = false;
        for (int each : STARTS) {
            named |= each == start;
        }
        for (int index = 3; named && index < length; index++) {
            byte next = Raw.getByte(text + index);
            if (next == '=' || (next >= '0' && next <= '9')) {
                return true;
            }
        }
        return false;
    }

    private static boolean endsBlank(long text, int length) {
        int last = length - 1;
        while (last > 0 && (Raw.getByte(text + last) & 0xC0) == 0x80) {
            last--;
        }
        return isBlank(codePoint(text + last, length - last));
    }

    /** Whether it is a space of any kind, or invisible. */
    private static boolean isBlank(int point) {
        return point < 0x80
                ? point <= ' '
                : Character.isSpaceChar(point) || Character.getType(point) == Character.FORMAT;
    }

    private static int codePoint(long text, int length) {
        int lead = Raw.getByte(text) & 0xFF;
        if (lead < 0x80) {
            return lead;
        }
        int size = Math.min(length, lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4);
        int point = lead & (0x7F >> size);
        for (int index = 1; index < size; index++) {
            point = (point << 6) | (Raw.getByte(text + index) & 0x3F);
        }
        return point;
    }

    private static boolean isWord(long text, int length) {
        for (int index = 0; index < WORDS.size() && length <= "infinity".length(); index++) {
            String word = WORDS.get(index);
            int same = 0;
            while (word.length() == length && same < length && (Raw.getByte(text + same) | ' ') == word.charAt(same)) {
                same++;
            }
            if (same == length) {
                return true;
            }
        }
        return false;
    }
}

package dev.gatun.csv.write;

import java.util.List;
import dev.gatun.memory.Raw;
/** Finds text that a reader would trim, or take for another type, unless it had quotes. It errs toward quoting. */
final class Lookalikes {
    /** Every number, date and time has a digit by here, even after a month's name. */
    private static final int FIRST_DIGIT_WITHIN = 12;

    private static final List<String> WORDS = List.of("true", "false", "nan", "inf", "infinity");

    private Lookalikes() {}

    static boolean couldBeMisread(long text, int length) {
        return length == 0
                || isBlank(text, length)
                || endsBlank(text, length)
                || hasEarlyDigit(text, length)
                || Raw.getByte(text) == '\\'
                || isWord(text, length);
    }

    static boolean hasEarlyDigit(long text, int length) {
        boolean found = false;
        for (int index = 0; index < Math.min(length, FIRST_DIGIT_WITHIN); index++) {
            found |= (char) (Raw.getByte(text + index) - '0') < 10;
        }
        return found;
    }

    private static boolean endsBlank(long text, int length) {
        int last = length - 1;
        while (last > 0 && (Raw.getByte(text + last) & 0xC0) == 0x80) {
            last--;
        }
        return isBlank(text + last, length - last);
    }

    /** Whether the first character is a space of any kind, or invisible. */
    private static boolean isBlank(long text, int length) {
        int lead = Raw.getByte(text) & 0xFF;
        if (lead < 0x80) {
            return lead <= ' ';
        }
        int size = Math.min(length, lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4);
        int point = lead & (0x7F >> size);
        for (int index = 1; index < size; index++) {
            point = (point << 6) | (Raw.getByte(text + index) & 0x3F);
        }
        int kind = Character.getType(point);
        return Character.isSpaceChar(point) || kind == Character.FORMAT || kind == Character.CONTROL;
    }

    private static boolean isWord(long text, int length) {
        int sign = Raw.getByte(text) == '-' || Raw.getByte(text) == '+' ? 1 : 0;
        for (int index = 0; index < WORDS.size() && length <= FIRST_DIGIT_WITHIN; index++) {
            String word = WORDS.get(index);
            int same = 0;
            while (word.length() == length - sign
                    && same < word.length()
                    && (Raw.getByte(text + sign + same) | ' ') == word.charAt(same)) {
                same++;
            }
            if (same == word.length()) {
                return true;
            }
        }
        return false;
    }
}

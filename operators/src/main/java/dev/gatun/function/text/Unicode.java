package dev.gatun.function.text;

import dev.gatun.column.Output;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Memory;
import dev.gatun.memory.Raw;
import dev.gatun.text.Ascii;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * What depends on how characters combine. The JDK does that work on a {@code String}, which is made only for text that
 * has a character that might combine.
 */
public final class Unicode {
    private static final Pattern GRAPHEME = Pattern.compile("\\X");
    private static final int PAST_CYRILLIC = 0x483;
    private static final int LONGEST_MARKS = 1000;

    private Unicode() {}

    /** The letters up to Cyrillic without their accents, for those who ask. */
    private static final class Bare {
        static final int[] LETTERS = IntStream.range(0, PAST_CYRILLIC)
                .map(each ->
                        isMark(each) ? -1 : stripped(Character.toString(each)).codePointAt(0))
                .toArray();

        private Bare() {}
    }

    public static void compose(long text, int length, Output out) {
        if (standsAlone(text, length)) {
            out.slice(text, length);
        } else {
            write(normalize(Utf8.string(text, length), Normalizer.Form.NFC), out);
        }
    }

    public static void stripAccents(long text, int length, Output out) {
        if (Utf8.isAscii(text, length)) {
            out.slice(text, length);
            return;
        }
        long start = out.reserve(length);
        long to = start;
        long end = text + length;
        for (long at = text, next; at < end; at = next) {
            next = Utf8.next(at, end);
            int character = Utf8.decode(at, next);
            if (character >= PAST_CYRILLIC) {
                write(stripped(Utf8.string(text, length)), out);
                return;
            }
            to = Bare.LETTERS[character] < 0 ? to : Utf8.encode(to, Bare.LETTERS[character]);
        }
        Ascii.commit(start, to, out);
    }

    /** Keeps each grapheme cluster whole, but turns a carriage return and line feed around in ASCII text. */
    public static void reverse(long text, int length, Output out) {
        if (Utf8.isAscii(text, length)) {
            long start = out.reserve(length);
            int left = length;
            for (; left >= Long.BYTES; left -= Long.BYTES) {
                Raw.putLong(start + length - left, Long.reverseBytes(Raw.getLong(text + left - Long.BYTES)));
            }
            Raw.putLong(start + length - left, Long.reverseBytes(Memory.readShort(text, left)) >>> (-Byte.SIZE * left));
            out.commit(length);
        } else if (standsAlone(text, length)) {
            long start = out.reserve(length);
            long to = start;
            for (long end = text + length, at; end > text; end = at) {
                at = Utf8.previous(text, end);
                to = Utf8.copyPadded(at, to, (int) (end - at));
            }
            out.commit(length);
        } else {
            String whole = Utf8.string(text, length);
            char[] reversed = new char[whole.length()];
            for (Matcher each = GRAPHEME.matcher(whole); each.find(); ) {
                whole.getChars(each.start(), each.end(), reversed, reversed.length - each.end());
            }
            write(new String(reversed), out);
        }
    }

    public static long graphemes(long text, int length) {
        return Utf8.isAscii(text, length) || standsAlone(text, length)
                ? Utf8.count(text, length)
                : GRAPHEME.matcher(Utf8.string(text, length)).results().count();
    }

    static boolean isMark(int character) {
        int type = Character.getType(character);
        return type == Character.NON_SPACING_MARK
                || type == Character.COMBINING_SPACING_MARK
                || type == Character.ENCLOSING_MARK;
    }

    /** Whether each character is known to be composed, and a grapheme cluster by itself. */
    private static boolean standsAlone(long text, int length) {
        long end = text + length;
        for (long at = Utf8.isAscii(text, length) ? end : text, next; at < end; at = next) {
            next = Utf8.next(at, end);
            int character = Utf8.decode(at, next);
            boolean alone = character < 0x300
                    ? character != '\r'
                    : (character >= 0x388 && character < PAST_CYRILLIC) // Greek and Cyrillic
                            || (character >= 0x2010 && character <= 0x2027) // dashes and quotes
                            || (character >= 0x30A0 && character <= 0xA66E) // katakana and ideographs
                            || (character >= 0xAC00 && character <= 0xD7A3); // Hangul syllables
            if (!alone) {
                return false;
            }
        }
        return true;
    }

    private static String stripped(String text) {
        StringBuilder bare = new StringBuilder();
        normalize(text, Normalizer.Form.NFD)
                .codePoints()
                .filter(each -> !isMark(each))
                .forEach(bare::appendCodePoint);
        return Normalizer.normalize(bare, Normalizer.Form.NFC);
    }

    /** The JDK sorts a run of marks in quadratic time. */
    private static String normalize(String text, Normalizer.Form form) {
        for (int at = 0, marks = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            marks = isMark(text.codePointAt(at)) ? marks + 1 : 0;
            if (marks > LONGEST_MARKS) {
                throw new GatunException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "cannot normalize over " + LONGEST_MARKS + " combining marks in a row");
            }
        }
        return Normalizer.normalize(text, form);
    }

    private static void write(String text, Output out) {
        out.string(text.getBytes(StandardCharsets.UTF_8));
    }
}

package dev.gatun.text;

import dev.gatun.memory.Raw;
import java.util.HexFormat;

/** Writes strings as JSON has them. */
public final class JsonText {
    /** The most bytes that one byte becomes. */
    public static final int LONGEST_ESCAPE = 6;
    /** The characters that have an escape of one letter, and then those letters. */
    public static final String NAMED = "\"\\\b\t\n\f\r";

    public static final String LETTERS = "\"\\btnfr";

    private JsonText() {}

    /** Writes the text between quotes, and gives the address past them. */
    public static long quote(long text, int length, long to) {
        long at = Ascii.put(to, '"');
        for (int index = 0; index != length; index++) {
            at = put(Raw.getByte(text + index), at);
        }
        return Ascii.put(at, '"');
    }

    /** Writes one byte of a string, escaped if it must be. */
    public static long put(byte value, long to) {
        if ((value & 0xFF) >= ' ' && value != '"' && value != '\\') {
            Raw.putByte(to, value);
            return to + 1;
        }
        int named = NAMED.indexOf(value);
        long at = Ascii.put(to, '\\');
        return named >= 0
                ? Ascii.put(at, LETTERS.charAt(named))
                : Ascii.put(Ascii.put(at, "u00"), HexFormat.of().withUpperCase().toHexDigits(value));
    }
}

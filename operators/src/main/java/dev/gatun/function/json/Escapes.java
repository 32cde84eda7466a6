package dev.gatun.function.json;

import dev.gatun.function.text.Utf8;
import dev.gatun.memory.Raw;
import dev.gatun.text.JsonText;
import java.util.HexFormat;

/** Reads the escapes of JSON strings, in text that a zero byte follows. */
final class Escapes {
    static final int INVALID = -1;

    private static final int UNIT_LENGTH = 6;

    private Escapes() {}

    /** What the escape whose backslash is at {@code at} stands for. Half of a surrogate pair is invalid. */
    static int codePoint(long at) {
        byte letter = Raw.getByte(at + 1);
        if (letter != 'u') {
            int named = JsonText.LETTERS.indexOf(letter);
            return named >= 0 ? JsonText.NAMED.charAt(named) : letter == '/' ? '/' : INVALID;
        }
        int unit = unit(at);
        if (unit == INVALID || !Character.isSurrogate((char) unit)) {
            return unit;
        }
        int low = unit(at + UNIT_LENGTH);
        return Character.isSurrogatePair((char) unit, (char) low)
                ? Character.toCodePoint((char) unit, (char) low)
                : INVALID;
    }

    /** The bytes that the escape of {@code codePoint} at {@code at} takes. */
    static int length(long at, int codePoint) {
        return Raw.getByte(at + 1) == 'u' ? UNIT_LENGTH * Character.charCount(codePoint) : 2;
    }

    /**
     * Copies a part of a valid string without its escapes, which never makes it longer, and gives the copy's end.
     *
     * @param asJson whether to write again those that JSON cannot do without
     */
    static long resolve(long start, long end, boolean asJson, long to) {
        long out = to;
        for (long at = start; at != end; ) {
            if (Raw.getByte(at) != '\\') {
                Raw.putByte(out++, Raw.getByte(at++));
                continue;
            }
            int codePoint = codePoint(at);
            at += length(at, codePoint);
            out = asJson && codePoint < 0x80 ? JsonText.put((byte) codePoint, out) : Utf8.encode(out, codePoint);
        }
        return out;
    }

    private static int unit(long at) {
        if (Raw.getByte(at) != '\\' || Raw.getByte(at + 1) != 'u') {
            return INVALID;
        }
        int unit = 0;
        for (int index = 2; index < UNIT_LENGTH; index++) {
            byte digit = Raw.getByte(at + index);
            if (!HexFormat.isHexDigit(digit)) {
                return INVALID;
            }
            unit = unit << 4 | HexFormat.fromHexDigit(digit);
        }
        return unit;
    }
}

package dev.gatun.function.text;

import dev.gatun.memory.Memory;
import dev.gatun.memory.Raw;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;

/** Steps through UTF-8, and copies it. */
public final class Utf8 {
    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;

    private static final int LONGEST_SHOWN = 60;
    private static final int LONGEST_COPIED_BY_WORDS = 64;

    private Utf8() {}

    /** A word with {@code value} in each byte. */
    static long repeated(int value) {
        return (value & 0xFF) * 0x0101_0101_0101_0101L;
    }

    /** The high bit of each byte that is zero. */
    static long zeroBytes(long word) {
        return ~(((word & ~HIGH_BITS) + ~HIGH_BITS) | word) & HIGH_BITS;
    }

    static boolean isAscii(long word) {
        return (word & HIGH_BITS) == 0;
    }

    static boolean isAscii(long text, int length) {
        if (length < Long.BYTES) {
            return isAscii(Memory.readShort(text, length));
        }
        long all = Raw.getLong(text + length - Long.BYTES);
        for (long at = 0, end = Memory.beforeLastWord(length); at != end; at += Long.BYTES) {
            all |= Raw.getLong(text + at);
        }
        return isAscii(all);
    }

    static boolean isCharacter(int codePoint) {
        return Character.isValidCodePoint(codePoint)
                && (codePoint < Character.MIN_SURROGATE || codePoint > Character.MAX_SURROGATE);
    }

    static int size(int codePoint) {
        return codePoint < 0x80 ? 1 : codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : 4;
    }

    /** Copies to where 8 more bytes may be overwritten, and gives the address after the copy. */
    public static long copyPadded(long from, long to, int length) {
        // Few accesses, as C2 stops inlining them in a function that copies several pieces.
        if (length < Long.BYTES) {
            for (long at = 0; at != length; at++) {
                Raw.putByte(to + at, Raw.getByte(from + at));
            }
        } else if (length <= LONGEST_COPIED_BY_WORDS) {
            for (int at = 0, end = (length + 7) & -8; at != end; at += Long.BYTES) {
                int word = Math.min(at, length - Long.BYTES);
                Raw.putLong(to + word, Raw.getLong(from + word));
            }
        } else {
            Raw.copy(from, to, length);
        }
        return to + length;
    }

    public static void copy(long from, byte[] to, int length) {
        MemorySegment.copy(Raw.memory(from, length), ValueLayout.JAVA_BYTE, from, to, 0, length);
    }

    public static String string(long text, int length) {
        return new String(Raw.getBytes(text, length), StandardCharsets.UTF_8);
    }

    /** Quoted and shortened, for an error. */
    public static String shown(String text) {
        return "'" + (text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "..." : text) + "'";
    }

    public static String shown(long text, int length) {
        return shown(string(text, Math.min(length, 4 * LONGEST_SHOWN)));
    }

    /** What follows the last whole word, zero-padded. Where it can, it reads backwards, which needs no branch on length. */
    static long tail(long text, int length) {
        return length < Long.BYTES
                ? Memory.readShort(text, length)
                : Raw.getLong(text + length - Long.BYTES) >>> 1 >>> (63 - Byte.SIZE * (length & 7));
    }

    static int count(long text, int length) {
        int continuing = 0;
        int at = 0;
        for (; at <= length - Long.BYTES; at += Long.BYTES) {
            continuing += continuations(Raw.getLong(text + at));
        }
        return length - continuing - continuations(tail(text, length));
    }

    /** The address after {@code characters} characters, or {@code end} if there are fewer. */
    static long skip(long start, long end, long characters) {
        long at = start;
        long left = characters;
        while (left > 0 && end - at >= Long.BYTES && isAscii(Raw.getLong(at))) {
            at += Math.min(left, Long.BYTES);
            left -= Long.BYTES;
        }
        for (; left > 0 && at < end; left--) {
            at = next(at, end);
        }
        return at;
    }

    /** The address after the character at {@code start}, or the one after {@code end} if that is the start. */
    public static long next(long start, long end) {
        long at = start + 1;
        while (at < end && continues(at)) {
            at++;
        }
        return at;
    }

    /** The address of the character that ends at {@code end}, which is after {@code start}. */
    static long previous(long start, long end) {
        long at = end - 1;
        while (at > start && continues(at)) {
            at--;
        }
        return at;
    }

    /** The character that fills this range, which takes no more bytes to write than the range has. */
    public static int decode(long start, long end) {
        int size = (int) Math.min(end - start, 4);
        int codePoint = Raw.getByte(start) & (size == 1 ? 0x7F : 0x7F >> size);
        for (int index = 1; index < size; index++) {
            codePoint = (codePoint << 6) | (Raw.getByte(start + index) & 0x3F);
        }
        return codePoint;
    }

    /** Writes a character, and gives the address after it. */
    public static long encode(long at, int codePoint) {
        if (codePoint < 0x80) {
            Raw.putByte(at, (byte) codePoint);
            return at + 1;
        }
        int size = size(codePoint);
        Raw.putByte(at, (byte) ((0xF00 >> size) | (codePoint >> (6 * (size - 1)))));
        for (int index = 1; index < size; index++) {
            Raw.putByte(at + index, (byte) (0x80 | ((codePoint >> (6 * (size - 1 - index))) & 0x3F)));
        }
        return at + size;
    }

    private static boolean continues(long address) {
        return (Raw.getByte(address) & 0xC0) == 0x80;
    }

    private static int continuations(long word) {
        return Long.bitCount(word & ~(word << 1) & HIGH_BITS);
    }
}

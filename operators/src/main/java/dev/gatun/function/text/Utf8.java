package dev.gatun.function.text;

import dev.gatun.memory.Memory;
import dev.gatun.memory.Raw;

/** Steps through UTF-8. */
final class Utf8 {
    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;

    private Utf8() {}

    static int count(long text, int length) {
        int continuing = 0;
        int at = 0;
        for (; at <= length - Long.BYTES; at += Long.BYTES) {
            continuing += continuations(Raw.getLong(text + at));
        }
        return length - continuing - continuations(Memory.readShort(text + at, length - at));
    }

    /** The address after {@code characters} characters, or {@code end} if there are fewer. */
    static long skip(long start, long end, long characters) {
        long at = start;
        long left = characters;
        while (left >= Long.BYTES && end - at >= Long.BYTES && (Raw.getLong(at) & HIGH_BITS) == 0) {
            at += Long.BYTES;
            left -= Long.BYTES;
        }
        for (; left > 0 && at < end; left--) {
            at = next(at, end);
        }
        return at;
    }

    /** The address after the character at {@code start}, which is before {@code end}. */
    static long next(long start, long end) {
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
    static int decode(long start, long end) {
        int size = (int) Math.min(end - start, 4);
        int codePoint = Raw.getByte(start) & (size == 1 ? 0x7F : 0x7F >> size);
        for (int index = 1; index < size; index++) {
            codePoint = (codePoint << 6) | (Raw.getByte(start + index) & 0x3F);
        }
        return codePoint;
    }

    /** Writes a character, and gives the address after it. */
    static long encode(long at, int codePoint) {
        if (codePoint < 0x80) {
            Raw.putByte(at, (byte) codePoint);
            return at + 1;
        }
        int size = codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : 4;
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

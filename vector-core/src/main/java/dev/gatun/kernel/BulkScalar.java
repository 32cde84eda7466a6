package dev.gatun.kernel;

import dev.gatun.memory.Memory;
import dev.gatun.memory.Raw;

/** The kernels that exist for one width only. {@link Kernels} gives their contracts. */
class BulkScalar {
    void select(long bitmap, int size, long rows) {
        selectFrom(bitmap, 0, size, rows);
    }

    /** Lists the set bits from {@code first}, a multiple of 64. */
    static void selectFrom(long bitmap, int first, int size, long rows) {
        long next = rows;
        for (int start = first; start < size; start += 64) {
            long word = word(bitmap, start, size);
            long at = Raw.near(next);
            next += 4L * Long.bitCount(word);
            // The first three, wanted or not, so that few words of a sparse bitmap mispredict (as simdjson does).
            word = takeFirst(takeFirst(takeFirst(word, start, at), start, at + 4), start, at + 8);
            for (at += 12; word != 0; at += 4) {
                word = takeFirst(word, start, at);
            }
        }
    }

    private static long takeFirst(long word, int start, long to) {
        Raw.putInt(to, start + Long.numberOfTrailingZeros(word));
        return word & (word - 1);
    }

    void toInts(int width, long from, int count, int mask, long to) {
        Kernels.mover(width).toInts(from, count, mask, to);
    }

    void intsToLongs(long from, int count, long mask, long to) {
        Kernels.mover(Integer.BYTES).toLongs(from, count, mask, to);
    }

    boolean narrowInt128(long values, int count, int width, long to) {
        int dropped = Long.SIZE - Byte.SIZE * width;
        long misfit = 0;
        for (int i = 0; i < count; i++) {
            long low = Raw.getLong(values + 16L * i);
            misfit |= (low ^ (low << dropped >> dropped)) | (Raw.getLong(values + 16L * i + 8) ^ (low >> 63));
            // Little-endian, so what reaches past an int is overwritten by the next, or is padding.
            Raw.putLong(to + (long) width * i, low);
        }
        return misfit == 0;
    }

    int multiplyInts(Arithmetic.Operand left, Arithmetic.Operand right, int count, long to) {
        long leftMagnitudes = 0;
        long rightMagnitudes = 0;
        for (int i = 0; i < count; i++) {
            long a = Raw.getInt(left.address() + ((4L * i) & left.offsetMask()));
            long b = Raw.getInt(right.address() + ((4L * i) & right.offsetMask()));
            leftMagnitudes |= a ^ (a >> 63);
            rightMagnitudes |= b ^ (b >> 63);
            Raw.putLong(to + 8L * i, a * b);
        }
        return Arithmetic.MULTIPLY.resultBits(leftMagnitudes, rightMagnitudes);
    }

    boolean isAscii(long bytes, long length) {
        long seen = 0;
        long at = 0;
        for (; at + 8 <= length; at += 8) {
            seen |= Raw.getLong(bytes + at);
        }
        seen |= Memory.readShort(bytes + at, (int) (length - at));
        return (seen & 0x8080_8080_8080_8080L) == 0;
    }

    int indexOf(long text, int textLength, long word, int wordLength) {
        byte first = Raw.getByte(word);
        byte last = Raw.getByte(word + wordLength - 1);
        for (int at = 0; at <= textLength - wordLength; at++) {
            int ends = (Raw.getByte(text + at) ^ first) | (Raw.getByte(text + at + wordLength - 1) ^ last);
            if (ends == 0 && Memory.equal(text + at, word, wordLength)) {
                return at;
            }
        }
        return -1;
    }

    static long word(long bitmap, int start, int size) {
        return Raw.getLong(bitmap + (start >>> 3)) & (size - start < 64 ? ~(-1L << size) : -1L);
    }
}

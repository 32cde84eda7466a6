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
            long at = next;
            next += 4L * Long.bitCount(word);
            // Four at a time, wanted or not, so that few words mispredict the loop's end (as simdjson does).
            do {
                for (int unrolled = 0; unrolled < 4; unrolled++, at += 4, word &= word - 1) {
                    Raw.putInt(at, start + Long.numberOfTrailingZeros(word));
                }
            } while (word != 0);
        }
    }

    long sumInts(long values, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += Raw.getInt(values + 4L * i);
        }
        return sum;
    }

    Kernels.SplitSum sumLongs(long values, long bitmap, int size) {
        long upper = 0;
        long lower = 0;
        for (int start = 0; start < size; start += 64) {
            for (long word = word(bitmap, start, size); word != 0; word &= word - 1) {
                long value = Raw.getLong(values + 8L * (start + Long.numberOfTrailingZeros(word)));
                upper += value >> 32;
                lower += value & 0xFFFF_FFFFL;
            }
        }
        return new Kernels.SplitSum(upper, lower);
    }

    double sumDoubles(long values, long bitmap, int size) {
        double sum = 0;
        for (int start = 0; start < size; start += 64) {
            for (long word = word(bitmap, start, size); word != 0; word &= word - 1) {
                sum += Raw.getDouble(values + 8L * (start + Long.numberOfTrailingZeros(word)));
            }
        }
        return sum;
    }

    boolean narrowInt128(long values, int count, long to) {
        long misfit = 0;
        for (int i = 0; i < count; i++) {
            long low = Raw.getLong(values + 16L * i);
            misfit |= Raw.getLong(values + 16L * i + 8) ^ (low >> 63);
            Raw.putLong(to + 8L * i, low);
        }
        return misfit == 0;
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

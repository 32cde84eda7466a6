package dev.gatun.column;

import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import org.jspecify.annotations.Nullable;

/** Bitmaps in native memory: Arrow's bit order, held in whole 64-bit words. Bits past the last row are undefined. */
public final class Bits {
    private Bits() {}

    public static int words(long count) {
        return (int) ((count + 63) >>> 6);
    }

    public static long bytes(long count) {
        return ((count + 63) >>> 6) * Long.BYTES;
    }

    public static boolean get(long bitmap, long index) {
        return bit(bitmap, index) != 0;
    }

    /** The bit as 0 or 1. Reads one byte, so the bitmap need not be padded. */
    public static int bit(long bitmap, long index) {
        return (Raw.getByte(bitmap + (index >>> 3)) >>> (int) (index & 7)) & 1;
    }

    public static void set(long bitmap, long index, boolean value) {
        put(bitmap, index, value ? 1 : 0);
    }

    /** Sets the bit to {@code bit}, 0 or 1, without a branch. */
    public static void put(long bitmap, long index, int bit) {
        long at = bitmap + (index >>> 3);
        int shift = (int) (index & 7);
        Raw.putByte(at, (byte) ((Raw.getByte(at) & ~(1 << shift)) | (bit << shift)));
    }

    /** How many of the first {@code count} bits are set. */
    public static int count(long bitmap, int count) {
        int whole = count >>> 6;
        int set = 0;
        for (int word = 0; word < whole; word++) {
            set += Long.bitCount(Raw.getLong(bitmap + 8L * word));
        }
        return (count & 63) == 0 ? set : set + Long.bitCount(Raw.getLong(bitmap + 8L * whole) << -count);
    }

    public static Buffer filled(int count, boolean value, Scratch scratch) {
        return scratch.allocate(bytes(count)).fill(value ? -1 : 0);
    }

    public static Buffer and(Buffer left, Buffer right, int count, Scratch scratch) {
        return combine(left, 0, right, 0, 0, count, scratch);
    }

    public static Buffer andNot(Buffer left, Buffer right, int count, Scratch scratch) {
        return combine(left, 0, right, -1, 0, count, scratch);
    }

    public static Buffer or(Buffer left, Buffer right, int count, Scratch scratch) {
        return combine(left, -1, right, -1, -1, count, scratch);
    }

    public static Buffer not(Buffer bitmap, int count, Scratch scratch) {
        return combine(bitmap, 0, bitmap, 0, -1, count, scratch);
    }

    /** The validity of a value that needs both operands, where absent means all valid. */
    public static @Nullable Buffer bothValid(
            @Nullable Buffer left, @Nullable Buffer right, int count, Scratch scratch) {
        return left == null ? right : right == null ? left : and(left, right, count, scratch);
    }

    /** Copies {@code count} bits between any two bit offsets. Reads only bytes that hold those bits. */
    public static void copy(long from, long fromIndex, long to, long toIndex, long count) {
        long done = 0;
        for (; done < count && ((toIndex + done) & 7) != 0; done++) {
            put(to, toIndex + done, bit(from, fromIndex + done));
        }
        int shift = (int) ((fromIndex + done) & 7);
        for (; done + 64 <= count; done += 64) {
            long at = from + ((fromIndex + done) >>> 3);
            long word = Raw.getLong(at) >>> shift;
            if (shift != 0) {
                word |= (long) Raw.getByte(at + 8) << -shift;
            }
            Raw.putLong(to + ((toIndex + done) >>> 3), word);
        }
        for (; done < count; done++) {
            put(to, toIndex + done, bit(from, fromIndex + done));
        }
    }

    static Buffer slice(Buffer bitmap, int start, int count, Scratch scratch) {
        Buffer part = scratch.allocate(bytes(count));
        copy(bitmap.address(), start, part.address(), 0, count);
        return part;
    }

    /** Sets the bits from {@code start} up to {@code end}, in a bitmap of whole words. */
    public static void setRange(long bitmap, int start, int end) {
        for (int index = start; index < end; index = (index | 63) + 1) {
            long at = bitmap + 8L * (index >>> 6);
            long upToEnd = (index >>> 6) == (end >>> 6) ? ~(-1L << end) : -1L;
            Raw.putLong(at, Raw.getLong(at) | ((-1L << index) & upToEnd));
        }
    }

    /** Sets the bits at {@code count} ascending int indexes, in a bitmap of whole words that is all zeros. */
    static void setEach(long bitmap, long indexes, int count) {
        long word = 0;
        int previous = 0;
        for (int i = 0; i < count; i++) {
            int index = Raw.getInt(indexes + 4L * i);
            // Carried in a register: reading the word back would wait for the last store.
            word = (word & (((index ^ previous) >>> 6) - 1) >> 31) | 1L << index;
            previous = index;
            Raw.putLong(bitmap + 8L * (index >>> 6), word);
        }
    }

    /** Writes the bits of {@code from} at {@code count} int indexes, in that order, as whole words. */
    public static void gather(long from, long indexes, int count, long to) {
        for (int start = 0; start < count; start += 64) {
            int length = Math.min(64, count - start);
            long word = 0;
            for (int i = 0; i < length; i++) {
                word |= (long) bit(from, Raw.getInt(indexes + 4L * (start + i))) << i;
            }
            Raw.putLong(to + (start >>> 3), word);
        }
    }

    /** A validity at {@code count} int row numbers. */
    public static @Nullable Buffer take(@Nullable Buffer validity, long rows, int count, Scratch scratch) {
        if (validity == null) {
            return null;
        }
        Buffer taken = scratch.allocate(bytes(count));
        gather(validity.address(), rows, count, taken.address());
        return taken;
    }

    /** AND, with each operand and the result optionally inverted: by De Morgan, every operation above. */
    private static Buffer combine(
            Buffer left, long flipLeft, Buffer right, long flipRight, long flip, int count, Scratch scratch) {
        Buffer result = scratch.allocate(bytes(count));
        long first = left.address();
        long second = right.address();
        long target = result.address();
        int words = words(count);
        for (int word = 0; word < words; word++) {
            long at = 8L * word;
            long both = (Raw.getLong(first + at) ^ flipLeft) & (Raw.getLong(second + at) ^ flipRight);
            Raw.putLong(target + at, both ^ flip);
        }
        return result;
    }
}

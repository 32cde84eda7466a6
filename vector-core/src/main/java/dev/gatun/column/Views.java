package dev.gatun.column;

import dev.gatun.memory.Heap;
import dev.gatun.memory.Memory;
import dev.gatun.memory.Raw;

/**
 * Strings as 16-byte views (Neumann and Freitag, Umbra, CIDR 2020): an int length, then up to 12 bytes inline and
 * zero-padded, or else the first 4 bytes and the address of the whole string.
 */
public final class Views {
    public static final int BYTES = 16;
    public static final int MAX_INLINE = 12;

    private Views() {}

    public static int length(long view) {
        return Raw.getInt(view);
    }

    /** The address of the string's bytes. What follows them may not be readable. */
    public static long bytes(long view) {
        return length(view) <= MAX_INLINE ? view + 4 : Raw.getLong(view + 8);
    }

    public static byte[] toArray(long view) {
        return Raw.getBytes(bytes(view), length(view));
    }

    /** Makes {@code view} show the string at {@code bytes}, which must outlive it unless it fits inline. */
    public static void write(long view, long bytes, int length) {
        if (length > MAX_INLINE) {
            writeWords(view, length, Raw.getInt(bytes), bytes);
        } else if (length >= 8) {
            long last = Raw.getLong(bytes + length - 8);
            writeWords(view, length, Raw.getInt(bytes), last >>> (8 * (MAX_INLINE - length)));
        } else {
            long all = Memory.readShort(bytes, length);
            writeWords(view, length, (int) all, all >>> 32);
        }
    }

    /** As {@link #write}, without its branches on length, where 12 bytes are readable at {@code bytes}. */
    public static void writePadded(long view, long bytes, int length) {
        long prefixMask = ~(-1L << (8 * Math.min(length, 4)));
        // Two shifts, because one by 64 would shift nothing.
        int halfRest = 4 * Math.max(length - 4, 0);
        long rest = Raw.getLong(bytes + 4) & ~(-1L << halfRest << halfRest);
        writeWords(view, length, (int) (Raw.getInt(bytes) & prefixMask), length > MAX_INLINE ? bytes : rest);
    }

    /** Copies a view's string to where 12 more bytes may be overwritten, and gives the address after it. */
    public static long copyPadded(long view, long to) {
        long head = Raw.getLong(view);
        long rest = Raw.getLong(view + 8);
        int length = (int) head;
        if (length > MAX_INLINE) {
            Raw.copy(rest, to, length);
        } else {
            Raw.putInt(to, (int) (head >>> 32));
            Raw.putLong(to + 4, rest);
        }
        return to + length;
    }

    /** Moves the bytes of a view that is not inline into {@code heap}. */
    public static void own(long view, Heap heap) {
        int length = length(view);
        if (length > MAX_INLINE) {
            long copy = heap.allocate(length);
            Raw.copy(Raw.getLong(view + 8), copy, length);
            Raw.putLong(view + 8, copy);
        }
    }

    public static boolean equal(long left, long right) {
        long head = Raw.getLong(left);
        if (head != Raw.getLong(right)) {
            return false;
        }
        long leftRest = Raw.getLong(left + 8);
        long rightRest = Raw.getLong(right + 8);
        return leftRest == rightRest || ((int) head > MAX_INLINE && Memory.equal(leftRest, rightRest, (int) head));
    }

    /** Orders by unsigned bytes. Most pairs are decided by their prefixes, without following a pointer. */
    public static int compare(long left, long right) {
        long leftHead = Raw.getLong(left);
        long rightHead = Raw.getLong(right);
        if ((leftHead ^ rightHead) >>> 32 != 0) {
            return Memory.compareWords(leftHead >>> 32, rightHead >>> 32);
        }
        int leftLength = (int) leftHead;
        int rightLength = (int) rightHead;
        if (leftLength > MAX_INLINE || rightLength > MAX_INLINE) {
            return Memory.compare(bytes(left), leftLength, bytes(right), rightLength);
        }
        int order = Memory.compareWords(Raw.getLong(left + 8), Raw.getLong(right + 8));
        return order != 0 ? order : leftLength - rightLength;
    }

    private static void writeWords(long view, int length, int prefix, long rest) {
        Raw.putLong(view, length | ((long) prefix << 32));
        Raw.putLong(view + 8, rest);
    }
}

package dev.gatun.memory;

/**
 * Comparisons of byte ranges, a word at a time, that read nothing outside them. {@code MemorySegment.mismatch} is
 * slow on short ranges, and its stub does not survive a mapped file being truncated.
 */
public final class Memory {
    private Memory() {}

    /** Fewer than 8 bytes, as a zero-padded little-endian word. */
    public static long readShort(long bytes, int length) {
        if (length >= 4) {
            long last = Integer.toUnsignedLong(Raw.getInt(bytes + length - 4));
            return Integer.toUnsignedLong(Raw.getInt(bytes)) | (last << (8 * (length - 4)));
        }
        long word = 0;
        for (int i = 0; i < length; i++) {
            word |= Byte.toUnsignedLong(Raw.getByte(bytes + i)) << (8 * i);
        }
        return word;
    }

    /**
     * How many bytes of a range of 8 or more to cover in whole words, before one last word that ends with the range.
     * Loops over a few words end on {@code !=}: C2 then spares them the set-up for unrolling, which costs more than
     * they do.
     */
    public static long beforeLastWord(long length) {
        return (length - 1) & -8;
    }

    public static boolean equal(long left, long right, int length) {
        if (length < 8) {
            return readShort(left, length) == readShort(right, length);
        }
        int last = length - 8;
        for (long at = 0, end = beforeLastWord(length); at != end; at += 8) {
            if (Raw.getLong(left + at) != Raw.getLong(right + at)) {
                return false;
            }
        }
        return Raw.getLong(left + last) == Raw.getLong(right + last);
    }

    /** Orders by unsigned bytes, a prefix first. */
    public static int compare(long left, int leftLength, long right, int rightLength) {
        int shared = Math.min(leftLength, rightLength);
        int at = 0;
        for (int whole = shared & -8; at != whole; at += 8) {
            long leftWord = Raw.getLong(left + at);
            long rightWord = Raw.getLong(right + at);
            if (leftWord != rightWord) {
                return compareWords(leftWord, rightWord);
            }
        }
        int order = compareWords(readShort(left + at, shared - at), readShort(right + at, shared - at));
        return order != 0 ? order : leftLength - rightLength;
    }

    /** Orders two little-endian words by their bytes in memory order. */
    public static int compareWords(long left, long right) {
        return Long.compareUnsigned(Long.reverseBytes(left), Long.reverseBytes(right));
    }
}

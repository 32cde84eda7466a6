package dev.gatun.sort;

import dev.gatun.column.Views;
import dev.gatun.memory.Raw;

/**
 * The words of strings. The depth is an offset in bytes, and a word is the seven bytes from there, padded with zeros,
 * and then how many of the string's bytes are left, up to eight. So a prefix comes first, whatever bytes follow it.
 */
record TextWords(long views, long rowMask) implements KeyWords {
    private static final int WORD_BYTES = 7;
    private static final int FIRST_WINDOW = 32;

    @Override
    public int skipShared(long rows, int count, int depth) {
        // In growing windows, so that a last row that shares nothing wastes no more than was gained before it.
        int shared = depth;
        for (long window = FIRST_WINDOW; ; window *= 2) {
            long end = shared + window;
            shared = sharedUpTo(rows, count, shared, (int) Math.min(end, Views.length(view(rows, 0))));
            if (shared != end) {
                return shared;
            }
        }
    }

    @Override
    public int read(long rows, int count, int depth, long words) {
        int longest = 0;
        for (int i = 0; i < count; i++) {
            long view = view(rows, i);
            int length = Views.length(view);
            longest = Math.max(longest, length);
            long left = Math.min(Math.max(length - depth, 0), WORD_BYTES + 1);
            Raw.putLong(words + 8L * i, ((bytesAt(view, length, depth) & ~0xFFL) | left) ^ Long.MIN_VALUE);
        }
        return longest - depth > WORD_BYTES ? depth + WORD_BYTES : END;
    }

    private int sharedUpTo(long rows, int count, int start, int most) {
        long first = view(rows, 0);
        int firstLength = Views.length(first);
        int end = most;
        for (int i = 1; i < count && end > start; i++) {
            long view = view(rows, i);
            int length = Views.length(view);
            end = Math.min(end, length);
            for (long at = start; at < end; at += 8) {
                long differ = bytesAt(view, length, (int) at) ^ bytesAt(first, firstLength, (int) at);
                if (differ != 0) {
                    end = (int) Math.min(end, at + Long.numberOfLeadingZeros(differ) / 8);
                }
            }
        }
        return Math.max(start, end);
    }

    /** Eight bytes from {@code offset}, big-endian and padded with zeros. Reads nothing outside the string. */
    private static long bytesAt(long view, int length, int offset) {
        int from = Math.min(offset, Math.max(length, Views.MAX_INLINE) - 8);
        // Two shifts, because one by 64 would shift nothing.
        int halfBits = 4 * Math.min(offset - from, 8);
        return Long.reverseBytes(Raw.getLong(Views.bytes(view) + from)) << halfBits << halfBits;
    }

    private long view(long rows, int index) {
        return views + Views.BYTES * (Raw.getLong(rows + 8L * index) & rowMask);
    }
}

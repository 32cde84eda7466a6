package dev.gatun.function.text;

import dev.gatun.column.Bits;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import java.util.Arrays;

/** How far apart two strings are, in bytes. An instance is one worker's room for working that out. */
public final class Distances {
    private static final long MOST_PAIRS = 1L << 31;
    private static final int WINKLER_PREFIX = 4;

    /** For each byte, where it is in the 64 bytes at hand. */
    private final long[] places = new long[256];

    private final int[] lastRows = new int[256];
    private final TextBuilder room;
    private int[][] rows = new int[3][0];

    public Distances(Scratch lasting) {
        this.room = new TextBuilder(lasting);
    }

    /** Works on 64 rows of the usual table at once (Myers, JACM 1999). */
    public static long levenshtein(Distances state, long left, int leftLength, long right, int rightLength) {
        checkSize(leftLength, rightLength);
        if (leftLength == 0) {
            return rightLength;
        }
        // For each column, the step to it along the row above the block: bit 0 if up, and bit 1 if down.
        long steps = state.room.clear().extend(rightLength);
        long distance = leftLength;
        for (long block = 0; block < leftLength; block += Long.SIZE) {
            int size = (int) Math.min(Long.SIZE, leftLength - block);
            state.mark(left + block, size);
            long up = -1;
            long down = 0;
            distance = leftLength;
            for (int column = 0; column < rightLength; column++) {
                int step = block == 0 ? 1 : Raw.getByte(steps + column);
                long equal = state.placesOf(right + column);
                long vertical = equal | down;
                equal |= step >>> 1;
                long horizontal = (((equal & up) + up) ^ up) | equal;
                long rise = down | ~(horizontal | up);
                long fall = up & horizontal;
                long rose = (rise >>> (size - 1)) & 1;
                long fell = (fall >>> (size - 1)) & 1;
                Raw.putByte(steps + column, (byte) (rose | (fell << 1)));
                distance += rose - fell;
                rise = (rise << 1) | (step & 1);
                up = (fall << 1) | (step >>> 1) | ~(vertical | rise);
                down = rise & vertical;
            }
            state.unmark(left + block, size);
        }
        return distance;
    }

    /** Swaps count as one edit, even with others between. Keeps three rows (Zhao and Sahni, BMC Bioinformatics 2019). */
    public static long damerau(Distances state, long left, int leftLength, long right, int rightLength) {
        if (rightLength > leftLength) {
            return damerau(state, right, rightLength, left, leftLength);
        }
        checkSize(leftLength, rightLength);
        if (rightLength == 0) {
            return leftLength;
        }
        if (state.rows[0].length < rightLength + 2) {
            state.rows = new int[3][2 * rightLength + 2];
        }
        // Column c is at index c + 1, and cells hold the distance less the row's number, which keeps them small.
        int far = 4 * rightLength + 4;
        int[] row = state.rows[0];
        int[] above = state.rows[1];
        int[] beforeSwap = state.rows[2];
        for (int at = 0; at < rightLength + 2; at++) {
            row[at] = at == 0 ? far : at - 1;
            above[at] = far;
            beforeSwap[at] = far;
        }
        Arrays.fill(state.lastRows, -1);
        for (int line = 0; line < leftLength; line++) {
            int[] twoAbove = above;
            above = row;
            row = twoAbove;
            byte wanted = Raw.getByte(left + line);
            int lastEqual = -far;
            int corner = far;
            int older = row[1];
            row[1] = 0;
            for (int at = 2; at < rightLength + 2; at++) {
                byte next = Raw.getByte(right + at - 2);
                int best = Math.min(Math.min(row[at - 1] + 1, above[at]), above[at - 1]);
                if (next == wanted) {
                    best = above[at - 1] - 1;
                    lastEqual = at;
                    beforeSwap[at] = above[at - 2];
                    corner = older;
                } else if (at - lastEqual == 1) {
                    best = Math.min(best, beforeSwap[at] - 1);
                } else if (state.lastRows[next & 0xFF] == line - 1) {
                    best = Math.min(best, corner - 2 + at - lastEqual);
                }
                older = row[at];
                row[at] = best;
            }
            state.lastRows[wanted & 0xFF] = line;
        }
        return (long) row[rightLength + 1] + leftLength;
    }

    /** Zero if it is below {@code cutoff}. */
    public static double jaro(
            Distances state, boolean winkler, long left, int leftLength, long right, int rightLength, double cutoff) {
        checkSize(leftLength, rightLength);
        double similarity = state.similarity(left, leftLength, right, rightLength);
        if (winkler && similarity > 0.7) {
            int most = Math.min(WINKLER_PREFIX, Math.min(leftLength, rightLength));
            int prefix = 0;
            while (prefix < most && Raw.getByte(left + prefix) == Raw.getByte(right + prefix)) {
                prefix++;
            }
            similarity += prefix * 0.1 * (1 - similarity);
        }
        return similarity >= cutoff ? similarity : 0;
    }

    /** Pairs each right byte with the first equal left one within reach that is still free. */
    private double similarity(long left, int leftLength, long right, int rightLength) {
        long reach = Math.max(Math.max(leftLength, rightLength) / 2 - 1, 0);
        long leftPaired = room.clear().extend(Bits.bytes(leftLength) + Bits.bytes(rightLength));
        long rightPaired = leftPaired + Bits.bytes(leftLength);
        for (int word = 0; word < Bits.words(rightLength); word++) {
            Raw.putLong(rightPaired + 8L * word, 0);
        }
        int pairs = 0;
        for (long block = 0; block < leftLength; block += Long.SIZE) {
            int size = (int) Math.min(Long.SIZE, leftLength - block);
            mark(left + block, size);
            long free = -1;
            int end = (int) Math.min(rightLength, block + size + reach);
            for (int at = (int) Math.max(block - reach, 0); at < end; ) {
                long word = rightPaired + 8L * (at >>> 6);
                long paired = Raw.getLong(word);
                for (int last = Math.min(end - 1, at | 63); at <= last; at++) {
                    long near =
                            (-1L << Math.max(at - reach - block, 0)) & (-1L >>> Math.max(63 - (at + reach - block), 0));
                    long choices = placesOf(right + at) & free & near & (((paired >>> at) & 1) - 1);
                    free ^= choices & -choices;
                    paired |= ((choices | -choices) >>> 63) << at;
                }
                Raw.putLong(word, paired);
            }
            Raw.putLong(leftPaired + block / Byte.SIZE, ~free);
            pairs += Long.bitCount(~free);
            unmark(left + block, size);
        }
        int crossed = 0;
        for (int pair = 0, inLeft = -1, inRight = -1; pair < pairs; pair++) {
            inLeft = nextSet(leftPaired, inLeft + 1);
            inRight = nextSet(rightPaired, inRight + 1);
            // Bytes that changed under us may have left marks past the end.
            crossed += inLeft < leftLength && Raw.getByte(left + inLeft) == Raw.getByte(right + inRight) ? 0 : 1;
        }
        int inOrder = pairs - crossed / 2;
        return pairs == 0
                ? 0
                : ((double) pairs / leftLength + (double) pairs / rightLength + (double) inOrder / pairs) / 3;
    }

    private static int nextSet(long bitmap, int from) {
        int at = from;
        long word;
        while ((word = Raw.getLong(bitmap + 8L * (at >>> 6)) >>> at) == 0) {
            at = (at | 63) + 1;
        }
        return at + Long.numberOfTrailingZeros(word);
    }

    public static long hamming(long left, int leftLength, long right, int rightLength) {
        if (leftLength != rightLength || leftLength == 0) {
            throw new GatunException(
                    ErrorCode.INVALID_ARGUMENT, "hamming needs two strings of one length, that are not empty");
        }
        long different = 0;
        int at = 0;
        for (int whole = leftLength & -Long.BYTES; at != whole; at += Long.BYTES) {
            different += nonZeroBytes(Raw.getLong(left + at) ^ Raw.getLong(right + at));
        }
        return different + nonZeroBytes(Utf8.tail(left, leftLength) ^ Utf8.tail(right, leftLength));
    }

    private static int nonZeroBytes(long word) {
        return Long.BYTES - Long.bitCount(Utf8.zeroBytes(word));
    }

    public static double jaccard(Distances state, long left, int leftLength, long right, int rightLength) {
        if (leftLength == 0 || rightLength == 0) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, "jaccard needs two strings that are not empty");
        }
        int[] sets = state.lastRows;
        Arrays.fill(sets, 0);
        int either = 0;
        int both = 0;
        for (int at = 0; at < leftLength; at++) {
            int next = Raw.getByte(left + at) & 0xFF;
            either += sets[next] ^ 1;
            sets[next] = 1;
        }
        for (int at = 0; at < rightLength; at++) {
            int next = Raw.getByte(right + at) & 0xFF;
            either += (sets[next] - 1) >>> 31;
            both += sets[next] & 1;
            sets[next] = 2;
        }
        return (double) both / either;
    }

    private void mark(long text, int size) {
        for (int at = 0; at != size; at++) {
            places[Raw.getByte(text + at) & 0xFF] |= 1L << at;
        }
    }

    private void unmark(long text, int size) {
        for (int at = 0; at != size; at++) {
            places[Raw.getByte(text + at) & 0xFF] = 0;
        }
    }

    private long placesOf(long address) {
        return places[Raw.getByte(address) & 0xFF];
    }

    private static void checkSize(int leftLength, int rightLength) {
        if ((long) leftLength * rightLength > MOST_PAIRS) {
            throw new GatunException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "strings of %d and %d bytes are too long to compare: the product may be at most 2^31"
                            .formatted(leftLength, rightLength));
        }
    }
}

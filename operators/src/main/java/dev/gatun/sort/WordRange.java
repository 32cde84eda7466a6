package dev.gatun.sort;

import dev.gatun.kernel.Kernels;
import dev.gatun.memory.Raw;

/**
 * What some signed words have in common, and so how few bits order them.
 *
 * @param least no word is below it, as none is above {@code greatest}
 * @param varying the bits in which they differ
 */
record WordRange(long least, long greatest, long varying) {
    /** Squeezing takes a pass of its own, which fewer bits do not repay. */
    private static final int WORTH_SQUEEZING = 6;

    private static final int FEWEST_SQUEEZED = 64;

    static WordRange of(long words, int count) {
        long first = Raw.getLong(words);
        long varying = 0;
        for (int i = 0; i < count; i++) {
            varying |= Raw.getLong(words + 8L * i) ^ first;
        }
        return varying == 0
                ? new WordRange(first, first, 0)
                : new WordRange(Kernels.min(Long.BYTES, words, count), Kernels.max(Long.BYTES, words, count), varying);
    }

    /** The width of the words once {@link #least} is subtracted. */
    int bits() {
        return RadixSort.bitLength(greatest - least);
    }

    /** Drops the bits that no two words differ in, as text has in each byte, if that pays. Returns the new range. */
    WordRange squeeze(long words, int count) {
        if (count < FEWEST_SQUEEZED || Long.bitCount(varying) + WORTH_SQUEEZING > bits()) {
            return this;
        }
        // Long.compress takes hundreds of cycles on some processors. This is the parallel suffix method, with its
        // masks made once (Warren, Hacker's Delight, 7-4).
        long[] movers = new long[6];
        long kept = varying;
        long gaps = ~varying << 1;
        for (int round = 0; round < movers.length; round++) {
            long odd = gaps;
            for (int distance = 1; distance < Long.SIZE; distance *= 2) {
                odd ^= odd << distance;
            }
            movers[round] = odd & kept;
            kept = move(kept, movers[round], 1 << round);
            gaps &= ~odd;
        }
        moveAll(words, count, varying, movers);
        return new WordRange(0, kept, kept);
    }

    private static void moveAll(long words, int count, long mask, long[] movers) {
        long by1 = movers[0];
        long by2 = movers[1];
        long by4 = movers[2];
        long by8 = movers[3];
        long by16 = movers[4];
        long by32 = movers[5];
        for (int i = 0; i < count; i++) {
            long word = (Raw.getLong(words + 8L * i) ^ Long.MIN_VALUE) & mask;
            word = move(move(move(word, by1, 1), by2, 2), by4, 4);
            Raw.putLong(words + 8L * i, move(move(move(word, by8, 8), by16, 16), by32, 32));
        }
    }

    private static long move(long word, long movers, int distance) {
        long moved = word & movers;
        return (word ^ moved) | (moved >>> distance);
    }
}

package dev.gatun.sort;

import dev.gatun.memory.Raw;
import java.util.Arrays;

/**
 * Sorts non-negative longs. It distributes them by a few more of their top bits than it takes to tell them apart,
 * and then mends what is still out of order, which for evenly spread values is next to nothing.
 */
final class RadixSort {
    private static final int INSERTION_COUNT = 16;
    private static final int MOST_DIGIT_BITS = 11;
    private static final int SURPLUS_BITS = 3;

    private int[] lowOffsets = {};
    private int[] highOffsets = {};

    /**
     * The values differ only below bit {@code top}, and those that agree from bit {@code bottom} up are in order.
     *
     * @param spare room for as many values
     */
    void sort(long values, long spare, int count, int top, int bottom) {
        if (count <= INSERTION_COUNT) {
            for (long next = values + 8, end = values + 8L * count; next < end; next += 8) {
                insert(values, next);
            }
        } else if (top > bottom && !isMonotone(values, count, 1)) {
            if (isMonotone(values, count, -1)) {
                reverse(values, count);
            } else {
                int sortedFrom = distribute(values, spare, count, top, bottom);
                if (sortedFrom > bottom) {
                    mend(values, spare, count, sortedFrom, bottom);
                }
            }
        }
    }

    /**
     * Moves the least {@code wanted} values to the front, unsorted, with all others that have the same top digit as one
     * of them. The rest are lost. Returns how many are left.
     */
    int keepLeast(long values, int count, int wanted, int top, int bottom) {
        int bits = Math.min(top - bottom, Math.min(bitLength(count), MOST_DIGIT_BITS));
        reserve(bits);
        count(values, count, top - bits, bits, lowOffsets);
        int digits = 1;
        while (digits < 1 << bits && lowOffsets[digits] < wanted) {
            digits++;
        }
        int kept = 0;
        for (int i = 0; i < count; i++) {
            long value = Raw.getLong(values + 8L * i);
            if (value >>> (top - bits) < digits) {
                Raw.putLong(values + 8L * kept++, value);
            }
        }
        return kept;
    }

    /** The number of bits in an unsigned value. */
    static int bitLength(long value) {
        return Long.SIZE - Long.numberOfLeadingZeros(value);
    }

    /** One or two counting sorts, the lower digit first. Returns the lowest bit that they cover. */
    private int distribute(long values, long spare, int count, int top, int bottom) {
        int needed = Math.min(top - bottom, bitLength(count));
        int bits = needed <= MOST_DIGIT_BITS
                ? needed
                : Math.min(Math.min(top - bottom, needed + SURPLUS_BITS), 2 * MOST_DIGIT_BITS);
        int lowBits = bits <= MOST_DIGIT_BITS ? bits : bits / 2;
        int shift = top - bits;
        reserve(Math.min(bits, MOST_DIGIT_BITS));
        count(values, count, shift, lowBits, lowOffsets);
        scatter(values, spare, count, shift, lowBits, lowOffsets);
        if (lowBits == bits) {
            Raw.copy(spare, values, 8L * count);
        } else {
            count(values, count, shift + lowBits, bits - lowBits, highOffsets);
            scatter(spare, values, count, shift + lowBits, bits - lowBits, highOffsets);
        }
        return shift;
    }

    private void reserve(int digitBits) {
        if (lowOffsets.length < 1 << digitBits) {
            lowOffsets = new int[1 << digitBits];
            highOffsets = new int[1 << digitBits];
        }
    }

    /** Finds where the values with each digit start. */
    private static void count(long values, int count, int shift, int bits, int[] offsets) {
        int mask = (1 << bits) - 1;
        Arrays.fill(offsets, 0, mask + 1, 0);
        for (int i = 0; i < count; i++) {
            offsets[(int) (Raw.getLong(values + 8L * i) >>> shift) & mask]++;
        }
        for (int digit = 0, start = 0; digit <= mask; digit++) {
            int size = offsets[digit];
            offsets[digit] = start;
            start += size;
        }
    }

    private static void scatter(long from, long to, int count, int shift, int bits, int[] offsets) {
        int mask = (1 << bits) - 1;
        for (int i = 0; i < count; i++) {
            long value = Raw.getLong(from + 8L * i);
            Raw.putLong(to + 8L * offsets[(int) (value >>> shift) & mask]++, value);
        }
    }

    /** Orders each bucket of values that agree from bit {@code top} up. */
    private void mend(long values, long spare, int count, int top, int bottom) {
        long end = values + 8L * count;
        for (long next = insertFew(values, values + 8, end, top); next != end; ) {
            long member = Raw.getLong(next);
            long first = next;
            while (first != values && (Raw.getLong(first - 8) ^ member) >>> top == 0) {
                first -= 8;
            }
            long varying = 0;
            for (next = first; next != end && (Raw.getLong(next) ^ member) >>> top == 0; next += 8) {
                varying |= Raw.getLong(next) ^ member;
            }
            sort(first, spare, (int) ((next - first) / 8), bitLength(varying), bottom);
            next = insertFew(values, next, end, top);
        }
    }

    /** An insertion sort from {@code start} that stops at a misplaced value with much of its bucket after it. */
    private static long insertFew(long values, long start, long end, int top) {
        for (long next = start; next != end; next += 8) {
            long value = Raw.getLong(next);
            if (value < Raw.getLong(next - 8)) {
                long ahead = next + 8 * INSERTION_COUNT;
                if (ahead < end && (Raw.getLong(ahead) ^ value) >>> top == 0) {
                    return next;
                }
                insert(values, next);
            }
        }
        return end;
    }

    private static void insert(long values, long at) {
        long value = Raw.getLong(at);
        long hole = at;
        for (; hole != values && Raw.getLong(hole - 8) > value; hole -= 8) {
            Raw.putLong(hole, Raw.getLong(hole - 8));
        }
        Raw.putLong(hole, value);
    }

    private static boolean isMonotone(long values, int count, long direction) {
        for (long next = values + 8, end = values + 8L * count; next != end; next += 8) {
            if ((Raw.getLong(next) - Raw.getLong(next - 8)) * direction < 0) {
                return false;
            }
        }
        return true;
    }

    private static void reverse(long values, int count) {
        for (long left = values, right = values + 8L * (count - 1); left < right; left += 8, right -= 8) {
            long value = Raw.getLong(left);
            Raw.putLong(left, Raw.getLong(right));
            Raw.putLong(right, value);
        }
    }
}

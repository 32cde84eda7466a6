package dev.gatun.aggregate.holistic;

import dev.gatun.memory.Raw;
import dev.gatun.row.WideOrder;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Moves the values of chosen ranks to where a sort would put them, in linear expected time (Hoare's selection). The
 * pivots are drawn at random, so no input is slow, and values equal to a pivot are settled together.
 */
public final class Quickselect {
    private static final int INSERTION_COUNT = 8;

    private Quickselect() {}

    /** Sorts longs. */
    public static void sort(long values, int count) {
        place(values, 0, count, null, null);
    }

    /**
     * @param order of 16-byte values, or null for longs
     * @param ranks ascending, from 0
     */
    static void select(long values, int count, @Nullable WideOrder order, int[] ranks) {
        place(values, 0, count, order, ranks);
    }

    private static void place(long values, int from, int to, @Nullable WideOrder order, int @Nullable [] ranks) {
        int start = from;
        while (to - start > 1 && (ranks == null || anyWithin(ranks, start, to))) {
            if (order == null && to - start <= INSERTION_COUNT) {
                insertionSort(values + 8L * start, values + 8L * to);
                return;
            }
            long bounds = order == null ? partition(values, start, to) : partition(values, start, to, order);
            place(values, start, (int) bounds, order, ranks);
            start = (int) (bounds >>> 32);
        }
    }

    private static boolean anyWithin(int[] ranks, int start, int end) {
        int found = Arrays.binarySearch(ranks, start);
        return found >= 0 || (~found < ranks.length && ranks[~found] < end);
    }

    /** Where the lesser part ends, under where the greater part starts. What lies between is settled. */
    private static long partition(long values, int start, int end) {
        long draw = ThreadLocalRandom.current().nextLong();
        long first = sample(values, start, end, draw);
        long second = sample(values, start, end, draw >>> 16);
        long pivot =
                Math.clamp(sample(values, start, end, draw >>> 32), Math.min(first, second), Math.max(first, second));
        int less = moveBelow(values, start, end, pivot);
        if (less > start) {
            return less | (long) less << 32;
        }
        return start | (long) (pivot == Long.MAX_VALUE ? end : moveBelow(values, start, end, pivot + 1)) << 32;
    }

    private static long sample(long values, int start, int end, long draw) {
        return Raw.getLong(values + 8 * (start + (((draw & 0xFFFF_FFFFL) * (end - start)) >>> 32)));
    }

    /** Lomuto's partition, with arithmetic for the branch that would be mispredicted half the time. */
    private static int moveBelow(long values, int start, int end, long limit) {
        long next = values + 8L * start;
        for (long at = next, stop = values + 8L * end; at != stop; at += 8) {
            long value = Raw.getLong(at);
            Raw.putLong(at, Raw.getLong(next));
            Raw.putLong(next, value);
            long difference = value - limit;
            next += (difference ^ ((value ^ limit) & (difference ^ value))) >>> 63 << 3;
        }
        return (int) ((next - values) >>> 3);
    }

    private static void insertionSort(long start, long end) {
        for (long next = start + 8; next != end; next += 8) {
            long value = Raw.getLong(next);
            long hole = next;
            for (; hole != start && Raw.getLong(hole - 8) > value; hole -= 8) {
                Raw.putLong(hole, Raw.getLong(hole - 8));
            }
            Raw.putLong(hole, value);
        }
    }

    /** Dijkstra's three-way partition. The value at {@code less} is always one equal to the pivot. */
    private static long partition(long values, int start, int end, WideOrder order) {
        swap(values, start, ThreadLocalRandom.current().nextInt(start, end));
        int less = start;
        int greater = end;
        for (int next = start + 1; next < greater; ) {
            int sign = order.compare(values + 16L * next, values + 16L * less);
            if (sign < 0) {
                swap(values, less++, next++);
            } else if (sign > 0) {
                swap(values, next, --greater);
            } else {
                next++;
            }
        }
        return less | (long) greater << 32;
    }

    private static void swap(long values, int left, int right) {
        long low = Raw.getLong(values + 16L * left);
        long high = Raw.getLong(values + 16L * left + 8);
        WideOrder.copy(values + 16L * right, values + 16L * left);
        Raw.putLong(values + 16L * right, low);
        Raw.putLong(values + 16L * right + 8, high);
    }
}

package dev.gatun.search;

import dev.gatun.memory.Raw;

/**
 * Sorted longs in the order in which a binary search visits them: node k, from 1, has the children 2k and 2k + 1
 * (Khuong and Morin, Array Layouts for Comparison-Based Searching, 2017). Many trees share an array, each at a base.
 */
final class Eytzinger {
    /** So many searches go down a level together, so that their cache misses overlap. */
    private static final int GROUP = 256;

    private Eytzinger() {}

    static long bytes(int values) {
        return 8L * values + 8;
    }

    static void layOut(long sorted, int base, int size, long tree) {
        long lastLevel = Integer.highestOneBit(size);
        long paired = 2 * (size - lastLevel + 1);
        for (long rank = 0; rank < size; rank++) {
            // Its place, from 1, if the last level were full.
            long place = 1 + (rank < paired ? rank : 2 * rank - paired + 1);
            long node = (2 * lastLevel + place) >>> (Long.numberOfTrailingZeros(place) + 1);
            Raw.putLong(tree + 8 * (base + node), Raw.getLong(sorted + 8 * (base + rank)));
        }
    }

    /**
     * Writes a long for each probe: twice the number of its tree's values that are less, plus 1 if the next is equal.
     *
     * @param trees for each probe, a long with its tree's size in the high half and its base in the low
     */
    static void search(long tree, long trees, long probes, int count, long found) {
        for (int first = 0; first < count; first += GROUP) {
            int group = Math.min(GROUP, count - first);
            long at = 8L * first;
            for (long sizes = start(trees + at, group, found + at); sizes != 0; sizes >>>= 1) {
                descend(Raw.near(tree), Raw.near(trees + at), Raw.near(probes + at), group, Raw.near(found + at));
            }
            finish(tree, trees + at, probes + at, group, found + at);
        }
    }

    /** Returns the sizes' union, which has a bit for each level. */
    private static long start(long trees, int count, long nodes) {
        long sizes = 0;
        for (int i = 0; i < count; i++) {
            sizes |= Raw.getLong(trees + 8L * i) >>> 32;
            Raw.putLong(nodes + 8L * i, 1);
        }
        return sizes;
    }

    private static void descend(long tree, long trees, long probes, int count, long nodes) {
        for (int i = 0; i < count; i++) {
            long place = Raw.getLong(trees + 8L * i);
            long node = Raw.getLong(nodes + 8L * i);
            long inside = ~((place >>> 32) - node) >> 63;
            long value = Raw.getLong(tree + 8 * ((place + (node & inside)) & 0xFFFF_FFFFL));
            Raw.putLong(nodes + 8L * i, node + ((node + less(value, Raw.getLong(probes + 8L * i))) & inside));
        }
    }

    private static void finish(long tree, long trees, long probes, int count, long nodes) {
        for (int i = 0; i < count; i++) {
            long place = Raw.getLong(trees + 8L * i);
            long size = place >>> 32;
            long node = Raw.getLong(nodes + 8L * i);
            // The search ends below a leaf. The ends on the deepest level come first.
            long deep = node - Long.highestOneBit(2 * size + 1);
            long rank = deep + ((size + 1) & (deep >> 63));
            // Where it last went left, or 0.
            long next = node >>> (Long.numberOfTrailingZeros(~node) + 1);
            long differs = Raw.getLong(tree + 8 * ((int) place + next)) ^ Raw.getLong(probes + 8L * i);
            Raw.putLong(nodes + 8L * i, 2 * rank + ((~(differs | -differs) & -next) >>> 63));
        }
    }

    /** 1 or 0, without a branch (Warren, Hacker's Delight, 2-12). */
    private static long less(long left, long right) {
        long difference = left - right;
        return (difference ^ ((left ^ right) & (difference ^ left))) >>> 63;
    }
}

package dev.gatun.aggregate.ordered;

import dev.gatun.memory.Raw;

/** Orders records by their position. Each task's are in order already, so merging those runs is all it takes. */
final class InputOrder {
    private InputOrder() {}

    /** Sorts a list of records, given room for as many. */
    static void restore(long list, int count, long spare) {
        long bytes = 8L * count;
        long from = list;
        long to = spare;
        for (long middle = endOfRun(from, 0, bytes); middle != bytes; ) {
            long firstEnd = endOfRun(from, middle, bytes);
            merge(from, 0, middle, firstEnd, to);
            for (long start = firstEnd; start != bytes; ) {
                middle = endOfRun(from, start, bytes);
                long end = endOfRun(from, middle, bytes);
                merge(from, start, middle, end, to);
                start = end;
            }
            middle = firstEnd;
            to = from;
            from = from == list ? spare : list;
        }
        for (long at = 0; from != list && at != bytes; at += 8) {
            Raw.putLong(list + at, Raw.getLong(from + at));
        }
    }

    private static long endOfRun(long list, long start, long end) {
        long next = Math.min(start + 8, end);
        while (next != end && Records.isEarlier(Raw.getLong(list + next - 8), Raw.getLong(list + next))) {
            next += 8;
        }
        return next;
    }

    private static void merge(long from, long start, long middle, long end, long to) {
        long left = start;
        long right = middle;
        for (long at = start; at != end; at += 8) {
            if (right == end
                    || (left != middle && Records.isEarlier(Raw.getLong(from + left), Raw.getLong(from + right)))) {
                Raw.putLong(to + at, Raw.getLong(from + left));
                left += 8;
            } else {
                Raw.putLong(to + at, Raw.getLong(from + right));
                right += 8;
            }
        }
    }
}

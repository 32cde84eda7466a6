package dev.gatun.sort;

import dev.gatun.column.BatchStore;
import dev.gatun.column.DenseBatch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Views;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Heap;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Sorts the rows of a store by the normalised key in their last column. It moves 16-byte entries: 8 bytes of the key,
 * taken after the prefix that all rows in a range share, and the row's reference. Ranges are split by the radix of
 * their abbreviations, and a key is read again only when its abbreviation ties.
 */
final class RunSorter implements AutoCloseable {
    private static final int ENTRY = 16;
    private static final int REFERENCE = 8;
    private static final int INSERTION_SORT_ROWS = 24;
    private static final int MOST_RADIX_BITS = 10;
    private static final int CACHED_ROWS = 4096;
    private static final int TIES_BEFORE_PREFETCH = 4;
    private static final long ROWS_PER_STEP = 1 << 18;

    private final BatchStore store;
    private final int keyColumn;
    private final Buffer memory;
    private final long entries;
    private final long spare;
    private final long[] offsets = new long[(1 << MOST_RADIX_BITS) + 1];
    // A stack of its own, since keys with ever longer common prefixes nest as deep as they are many.
    private long[] pending = new long[3 * 64];
    private int pendingWords;
    /** Runs of ties since the last split, which tell whether the next range will have many. */
    private int ties;

    private int shortestKey = Integer.MAX_VALUE;
    private int longestKey;
    private long least;
    private long greatest;

    RunSorter(BatchStore store, MemoryPool pool) {
        this.store = store;
        this.keyColumn = store.batches().getFirst().columns().size() - 1;
        this.memory = pool.allocate(2 * ENTRY * store.rows());
        this.entries = memory.address();
        this.spare = entries + ENTRY * store.rows();
        long next = entries;
        for (int batch = 0; batch < store.batches().size(); batch++) {
            int size = store.batches().get(batch).size();
            for (int row = 0; row < size; row++, next += ENTRY) {
                Raw.putLong(next + REFERENCE, BatchStore.reference(batch, row));
                shortestKey = Math.min(shortestKey, Views.length(key(next)));
                longestKey = Math.max(longestKey, Views.length(key(next)));
            }
        }
        schedule(entries, next, 0, false);
    }

    /** Sorts for a short while, and returns whether all is sorted. */
    boolean sortSome() {
        for (long work = 0; work < ROWS_PER_STEP && pendingWords > 0; ) {
            int depth = (int) pending[--pendingWords];
            long end = pending[--pendingWords];
            long start = pending[--pendingWords];
            work += (end - start) / ENTRY;
            sort(start, end, depth < 0 ? ~depth : depth, depth < 0);
        }
        return pendingWords == 0;
    }

    /** The view of the key at a sorted position. */
    long keyAt(long position) {
        return key(entries + ENTRY * position);
    }

    /** Sorted rows from position {@code first}, borrowed from {@code scratch}. */
    DenseBatch take(long first, int count, Scratch scratch) {
        List<FlatColumn> columns = new ArrayList<>();
        for (int column = 0; column <= keyColumn; column++) {
            columns.add(store.take(column, entries + ENTRY * first + REFERENCE, ENTRY, count, scratch));
        }
        // Copied in one pass, or the merge would wait for a cache miss on every key.
        FlatColumn keys = columns.getLast();
        Heap keyBytes = scratch.hold(new Heap(scratch.pool()));
        for (int row = 0; row < count && longestKey > Views.MAX_INLINE; row++) {
            Views.own(keys.address(row), keyBytes);
        }
        columns.set(keyColumn, keys.withStrings(keyBytes));
        return new DenseBatch(count, columns, store.bytesOf(count));
    }

    @Override
    public void close() {
        memory.release();
    }

    private void sort(long start, long end, int depth, boolean loaded) {
        if (!loaded) {
            abbreviate(start, end, depth);
        }
        if (end - start <= ENTRY * INSERTION_SORT_ROWS) {
            insertionSort(start, end);
            sortTies(start, end, depth);
            return;
        }
        measure(start, end);
        int sharedBytes = Long.numberOfLeadingZeros(least ^ greatest) / 8;
        if (sharedBytes > 0 && (least == greatest || !loaded) && continues(start, depth)) {
            schedule(start, end, depth + sharedBytes, false);
        } else if (least != greatest) {
            split(start, end, depth);
        }
    }

    private void abbreviate(long start, long end, int depth) {
        for (long entry = start; entry < end; entry += ENTRY) {
            long key = key(entry);
            // A key ends before the depth only if a caller changed its text while the key was made.
            int from = Math.min(depth, Views.length(key));
            // Keys are in padded memory, so a whole word can be read and then cut to length.
            int halfBits = 4 * Math.min(Views.length(key) - from, 8);
            long word = Raw.getLong(Views.bytes(key) + from) & ~(-1L << halfBits << halfBits);
            Raw.putLong(entry, Long.reverseBytes(word) ^ Long.MIN_VALUE);
        }
    }

    private void measure(long start, long end) {
        long low = Long.MAX_VALUE;
        long high = Long.MIN_VALUE;
        for (long entry = start; entry < end; entry += ENTRY) {
            low = Math.min(low, Raw.getLong(entry));
            high = Math.max(high, Raw.getLong(entry));
        }
        least = low;
        greatest = high;
    }

    private void split(long start, long end, int depth) {
        int radixBits = Math.min(MOST_RADIX_BITS, Long.SIZE - Long.numberOfLeadingZeros((end - start) / ENTRY));
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(greatest - least) - radixBits);
        int buckets = (int) ((greatest - least) >>> shift) + 1;
        distribute(start, end, shift, buckets);
        if (end - start <= ENTRY * CACHED_ROWS && ties > TIES_BEFORE_PREFETCH) {
            prefetchKeys(start, end, depth + 8);
        }
        ties = 0;
        for (int bucket = buckets - 1; bucket >= 0; bucket--) {
            long from = start + (bucket == 0 ? 0 : offsets[bucket - 1]);
            long to = start + offsets[bucket];
            if (to - from > ENTRY * INSERTION_SORT_ROWS) {
                schedule(from, to, depth, true);
            } else if (to - from > ENTRY) {
                insertionSort(from, to);
                sortTies(from, to, depth);
            }
        }
    }

    /** Runs of ties are too short for their cache misses to overlap, so a whole range's keys are loaded at once. */
    private void prefetchKeys(long start, long end, int depth) {
        for (long entry = start; entry < end; entry += ENTRY) {
            long key = key(entry);
            Raw.putLong(spare, Raw.getLong(Views.bytes(key) + Math.min(depth, Views.length(key))));
        }
    }

    /** A counting sort. Leaves the offset of each bucket's end in {@code offsets}. */
    private void distribute(long start, long end, int shift, int buckets) {
        long low = least;
        Arrays.fill(offsets, 0, buckets + 1, 0);
        for (long entry = start; entry < end; entry += ENTRY) {
            offsets[(int) ((Raw.getLong(entry) - low) >>> shift) + 1] += ENTRY;
        }
        for (int bucket = 1; bucket < buckets; bucket++) {
            offsets[bucket] += offsets[bucket - 1];
        }
        for (long entry = start; entry < end; entry += ENTRY) {
            long abbreviation = Raw.getLong(entry);
            int bucket = (int) ((abbreviation - low) >>> shift);
            long to = spare + offsets[bucket];
            offsets[bucket] += ENTRY;
            Raw.putLong(to, abbreviation);
            Raw.putLong(to + REFERENCE, Raw.getLong(entry + REFERENCE));
        }
        Raw.copy(spare, start, end - start);
    }

    private void insertionSort(long start, long end) {
        for (long entry = start + ENTRY; entry != end; entry += ENTRY) {
            long abbreviation = Raw.getLong(entry);
            long reference = Raw.getLong(entry + REFERENCE);
            long hole = entry;
            for (; hole != start && Raw.getLong(hole - ENTRY) > abbreviation; hole -= ENTRY) {
                Raw.putLong(hole, Raw.getLong(hole - ENTRY));
                Raw.putLong(hole + REFERENCE, Raw.getLong(hole - ENTRY + REFERENCE));
            }
            Raw.putLong(hole, abbreviation);
            Raw.putLong(hole + REFERENCE, reference);
        }
    }

    /** Schedules each run of equal abbreviations to be sorted by what follows them. */
    private void sortTies(long start, long end, int depth) {
        for (long first = start; first != end; ) {
            long after = first + ENTRY;
            while (after != end && Raw.getLong(after) == Raw.getLong(first)) {
                after += ENTRY;
            }
            if (after - first > ENTRY && continues(first, depth)) {
                schedule(first, after, depth + 8, false);
                ties++;
            }
            first = after;
        }
    }

    /** Whether the key goes on past its abbreviation. No key is a prefix of another, so those that tie agree on it. */
    private boolean continues(long entry, int depth) {
        return depth + 8L < longestKey && (depth + 8L < shortestKey || Views.length(key(entry)) - depth > 8);
    }

    /**
     * Adds a range to sort. Its keys agree up to {@code depth} and, if {@code loaded}, are abbreviated from there.
     */
    private void schedule(long start, long end, int depth, boolean loaded) {
        if (pendingWords == pending.length) {
            pending = Arrays.copyOf(pending, 2 * pendingWords);
        }
        pending[pendingWords++] = start;
        pending[pendingWords++] = end;
        pending[pendingWords++] = loaded ? ~depth : depth;
    }

    private long key(long entry) {
        return store.viewAddress(keyColumn, Raw.getLong(entry + REFERENCE));
    }
}

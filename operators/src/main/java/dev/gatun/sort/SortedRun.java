package dev.gatun.sort;

import dev.gatun.column.BatchStore;
import dev.gatun.column.DenseBatch;
import dev.gatun.column.Views;
import dev.gatun.exchange.Feed;
import dev.gatun.memory.RefCounted;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import org.jspecify.annotations.Nullable;

/** One task's rows in order, each with its key as the last column. Any number of threads may read it. */
public final class SortedRun extends RefCounted {
    private final BatchStore store;
    private final RunSorter sorted;
    private final long rows;

    /** Retains the store, and takes over the sorter. Only the first {@code rows} count. */
    SortedRun(BatchStore store, RunSorter sorted, long rows) {
        store.retain();
        this.store = store;
        this.sorted = sorted;
        this.rows = rows;
    }

    long rows() {
        return rows;
    }

    /** The view of the key at a position. */
    long key(long position) {
        return sorted.keyAt(position);
    }

    /** How many rows have a key below {@code key} or, if {@code orEqual}, not above it. */
    long rank(long key, boolean orEqual) {
        long low = 0;
        long high = rows;
        while (low < high) {
            long middle = (low + high) >>> 1;
            if (Views.compare(key(middle), key) < (orEqual ? 1 : 0)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The rows from position {@code start} up to {@code end}. */
    Feed<DenseBatch> read(long start, long end, Run run) {
        return new Feed<>() {
            private long next = start;

            @Override
            public @Nullable DenseBatch poll() {
                if (isFinished()) {
                    return null;
                }
                try (Scratch scratch = new Scratch(run.memory())) {
                    DenseBatch batch = sorted.take(next, (int) Math.min(run.batchRows(), end - next), scratch);
                    batch.retain();
                    next += batch.size();
                    return batch;
                }
            }

            @Override
            public boolean isFinished() {
                return next == end;
            }

            @Override
            public void close() {}
        };
    }

    @Override
    protected void free() {
        sorted.close();
        store.release();
    }
}

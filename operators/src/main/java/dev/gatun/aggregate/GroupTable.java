package dev.gatun.aggregate;

import dev.gatun.column.Batch;
import dev.gatun.column.Selection;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.row.DistinctSketch;
import dev.gatun.row.KeyLayout;
import dev.gatun.row.PartitionedRows;
import dev.gatun.row.RowIndex;

/**
 * One task's groups, found by hash. It need not be exact, since equal groups are merged at the end, so its index
 * stays small enough for the cache: when full it is emptied, or dropped if it found too few repeats to pay. Should
 * copies of the same groups pile up that way, it indexes everything from then on, so that memory follows the number
 * of groups and not of rows.
 */
final class GroupTable implements AutoCloseable {
    private static final int SMALL_INDEX_GROUPS = 1 << 15;
    private static final double FEW_COPIES = 1.3;
    private static final double MOST_COPIES = 8;
    /** Past this a full index misses every cache, and it is quicker to leave copies to the partitioned merge. */
    private static final long CACHED_GROUP_BYTES = 8 << 20;

    private static final double LEAST_REDUCTION = 1.2;
    /** Keys prefetched at a time: their slots and rows must still be in cache when they are probed. */
    private static final int STRETCH = 256;

    private enum Mode {
        SMALL_INDEX,
        NO_INDEX,
        FULL_INDEX
    }

    private final KeyLayout keys;
    private final PartitionedRows rows;
    private final MemoryPool pool;
    private final RowIndex index;
    private final DistinctSketch distinct = new DistinctSketch();
    private Mode mode = Mode.SMALL_INDEX;
    private long probes;
    private long nextReview = SMALL_INDEX_GROUPS;
    private boolean exact = true;

    GroupTable(KeyLayout keys, PartitionedRows rows, MemoryPool pool) {
        this.keys = keys;
        this.rows = rows;
        this.pool = pool;
        this.index = new RowIndex(keys, pool);
    }

    /** Whether no two of the rows have the same key. */
    boolean isExact() {
        return exact;
    }

    /** For each of {@code count} int row numbers, writes the address of its group's row at that row of {@code groups}. */
    void assign(Batch batch, long rowNumbers, int count, long groups, Scratch scratch) {
        if (mode != Mode.FULL_INDEX && rows.size() >= nextReview) {
            review();
        }
        long packed = keys.pack(batch, rowNumbers, count, scratch);
        if (mode == Mode.NO_INDEX) {
            append(packed, rowNumbers, count, groups);
            return;
        }
        probes += count;
        for (int done = 0; done < count; done += STRETCH) {
            int length = Math.min(STRETCH, count - done);
            long stretch = packed + (long) keys.bytes() * done;
            index.reserve(length);
            index.prefetch(stretch, keys.bytes(), length);
            probe(stretch, rowNumbers + 4L * done, length, groups);
        }
    }

    @Override
    public void close() {
        index.close();
    }

    private void probe(long packed, long rowNumbers, int count, long groups) {
        long stride = keys.bytes();
        for (int i = 0; i < count; i++) {
            long key = packed + stride * i;
            long row = index.find(key);
            if (row < 0) {
                long absent = row;
                row = add(key);
                index.put(absent, row);
            }
            Raw.putLong(groups + 8L * Selection.row(rowNumbers, i), row);
        }
    }

    private void append(long packed, long rowNumbers, int count, long groups) {
        long stride = keys.bytes();
        for (int i = 0; i < count; i++) {
            Raw.putLong(groups + 8L * Selection.row(rowNumbers, i), add(packed + stride * i));
        }
    }

    private long add(long key) {
        distinct.add(Raw.getLong(key));
        return rows.add(key);
    }

    private void review() {
        long groups = distinct.estimate();
        boolean mergeLater = groups * rows.rowBytes() > CACHED_GROUP_BYTES && pool.usedBytes() < pool.limit() / 8;
        if (rows.size() > (mergeLater ? MOST_COPIES : FEW_COPIES) * groups) {
            mode = Mode.FULL_INDEX;
            indexAll(groups);
        } else if (mode == Mode.SMALL_INDEX) {
            mode = probes < LEAST_REDUCTION * index.size() ? Mode.NO_INDEX : Mode.SMALL_INDEX;
            index.reset(mode == Mode.NO_INDEX ? 0 : SMALL_INDEX_GROUPS + STRETCH);
            exact = false;
        }
        probes = 0;
        nextReview = rows.size() + SMALL_INDEX_GROUPS;
    }

    private void indexAll(long groups) {
        index.reset(groups);
        for (int partition = 0; partition < PartitionedRows.PARTITIONS; partition++) {
            for (PartitionedRows.Page page : rows.pages(partition)) {
                index.reserve(page.rows());
                index.prefetch(page.address(), rows.rowBytes(), page.rows());
                for (int i = 0; i < page.rows(); i++) {
                    long row = page.address() + (long) rows.rowBytes() * i;
                    long found = index.find(row);
                    if (found < 0) {
                        index.put(found, row);
                    }
                }
            }
        }
    }
}

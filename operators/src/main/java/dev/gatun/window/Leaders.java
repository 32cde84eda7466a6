package dev.gatun.window;

import dev.gatun.column.Batch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.key.Normal;
import dev.gatun.key.SortKey;
import dev.gatun.memory.Heap;
import dev.gatun.memory.Memory;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.row.KeyLayout;
import dev.gatun.row.RowIndex;
import dev.gatun.sort.SortSink;
import dev.gatun.type.Type;
import java.util.List;

/**
 * For each partition that one task has seen, the best <em>scores</em> so far, in a heap with the worst of them on top. A
 * score is 64 bits of a row's first order key: a row with a lower score comes first, and equal scores say nothing.
 */
final class Leaders implements AutoCloseable {
    private static final int MOST_WANTED = 1 << 16;

    /** A dense ranking searches the heap for each new score. */
    private static final int MOST_WANTED_DENSE = 128;

    /** Past this every row misses the cache, and sorting them all is as quick. */
    private static final long MOST_BYTES = 16 << 20;

    /** Keys prefetched at a time. */
    private static final int STRETCH = 256;

    private final TopPerPartition top;
    private final KeyLayout keys;
    private final int wanted;
    private final boolean dense;
    private final long mostBytes;
    private final RowIndex index;
    /** A partition is its packed key, the number of its scores, and then room for them. */
    private final Heap partitions;

    private final Heap strings;
    private long rowsSeen;

    Leaders(TopPerPartition top, List<Type> keyTypes, int wanted, Run run) {
        this.top = top;
        this.keys = new KeyLayout(keyTypes);
        this.wanted = wanted;
        this.dense = top.ranking() == WindowFunction.DENSE_RANK;
        this.mostBytes = Math.min(MOST_BYTES, SortSink.workingBytes(run));
        this.index = new RowIndex(keys, run.memory());
        this.partitions = new Heap(run.memory());
        this.strings = new Heap(run.memory());
    }

    static boolean canHold(TopPerPartition top, long wanted) {
        return wanted > 0
                && wanted <= (top.ranking() == WindowFunction.DENSE_RANK ? MOST_WANTED_DENSE : MOST_WANTED)
                && (top.ranking() == WindowFunction.ROW_NUMBER || !top.order().isEmpty());
    }

    /**
     * Enters the selected rows, and writes at each its score and the address of its partition's heap. Returns false,
     * perhaps halfway, once there are too many partitions.
     */
    boolean enter(Batch batch, long scores, long heaps, Scratch scratch) {
        Selection selection = batch.selection();
        long rows = selection.rows();
        score(batch, scores, scratch);
        Batch.Loader keyColumns = (key, _, _) -> batch.flat(top.partition().get(key));
        long packed = keys.pack(
                new Batch(top.partition().size(), selection, keyColumns, scratch), rows, selection.count(), scratch);
        for (int done = 0; done < selection.count(); done += STRETCH) {
            int length = Math.min(STRETCH, selection.count() - done);
            long stretch = packed + (long) keys.bytes() * done;
            index.reserve(length);
            index.prefetch(stretch, keys.bytes(), length);
            if (!enter(stretch, rows + 4L * done, length, scores, heaps)) {
                return false;
            }
        }
        return true;
    }

    /** Those of {@code rows} that too few rows are known to come before. */
    Selection contenders(Selection rows, long scores, long heaps, Scratch scratch) {
        long kept = scratch.allocate(4L * rows.count()).address();
        long numbers = rows.rows();
        int count = 0;
        for (int i = 0; i < rows.count(); i++) {
            int row = Selection.row(numbers, i);
            Raw.putInt(kept + 4L * count, row);
            // Until a heap is full it has every score of its partition, so none is past its top.
            count += Raw.getLong(scores + 8L * row) <= Raw.getLong(Raw.getLong(heaps + 8L * row)) ? 1 : 0;
        }
        return Selection.ofRows(kept, count, rows.size(), scratch);
    }

    @Override
    public void close() {
        index.close();
        partitions.release();
        strings.release();
    }

    private boolean enter(long packed, long rows, int count, long scores, long heaps) {
        for (int i = 0; i < count; i++) {
            long key = packed + (long) keys.bytes() * i;
            long found = index.find(key);
            long partition = found >= 0 ? found : add(key, found);
            if (partition == 0) {
                return false;
            }
            int row = Selection.row(rows, i);
            long heap = partition + keys.bytes() + Long.BYTES;
            long score = Raw.getLong(scores + 8L * row);
            Raw.putLong(heaps + 8L * row, heap);
            if (Raw.getLong(heap - Long.BYTES) < wanted || score < Raw.getLong(heap)) {
                offer(heap, score);
            }
        }
        return true;
    }

    /** A new partition, or 0 if there is no room. */
    private long add(long key, long absent) {
        if (partitions.bytes() + strings.bytes() > mostBytes) {
            return 0;
        }
        long partition = partitions.allocate(keys.bytes() + 8L * (wanted + 1));
        keys.store(key, partition, strings);
        Raw.putLong(partition + keys.bytes(), 0);
        index.put(absent, partition);
        return partition;
    }

    private void offer(long heap, long score) {
        int size = (int) Raw.getLong(heap - Long.BYTES);
        for (int i = 0; dense && i < size; i++) {
            if (Raw.getLong(heap + 8L * i) == score) {
                return;
            }
        }
        int hole = 0;
        if (size < wanted) {
            Raw.putLong(heap - Long.BYTES, size + 1L);
            for (hole = size; hole > 0 && Raw.getLong(heap + 8L * ((hole - 1) / 2)) < score; hole = (hole - 1) / 2) {
                Raw.putLong(heap + 8L * hole, Raw.getLong(heap + 8L * ((hole - 1) / 2)));
            }
        } else {
            for (int child = 1; child < size; hole = child, child = 2 * hole + 1) {
                if (child + 1 < size && Raw.getLong(heap + 8L * child + 8) > Raw.getLong(heap + 8L * child)) {
                    child++;
                }
                if (Raw.getLong(heap + 8L * child) <= score) {
                    break;
                }
                Raw.putLong(heap + 8L * hole, Raw.getLong(heap + 8L * child));
            }
        }
        Raw.putLong(heap + 8L * hole, score);
    }

    /** Without an order, the first rows win. */
    private void score(Batch batch, long scores, Scratch scratch) {
        Selection selection = batch.selection();
        if (top.order().isEmpty()) {
            for (int row = 0; row < batch.size(); row++) {
                Raw.putLong(scores + 8L * row, rowsSeen + row);
            }
            rowsSeen += batch.size();
            return;
        }
        SortKey key = top.order().getFirst();
        FlatColumn values = Normal.ofWide(batch.flat(key.column()), selection, scratch);
        Selection defined = selection.and(values.validity(), scratch);
        long rows = defined.rowsUnlessAll();
        long invert = key.descending() ? -1 : 0;
        for (int i = 0; i < defined.count(); i++) {
            int row = Selection.rowOrIndex(rows, i);
            Raw.putLong(scores + 8L * row, score(values.layout(), values.address(), row) ^ invert);
        }
        if (values.validity() != null) {
            long ofNull = scratch.allocate(Long.BYTES).address();
            Raw.putLong(ofNull, key.nullsFirst() ? Long.MIN_VALUE : Long.MAX_VALUE);
            Flatten.copyRows(Long.BYTES, ofNull, true, selection.andNot(values.validity(), scratch), scores);
        }
    }

    private static long score(Layout layout, long values, int row) {
        long wide = values + 16L * row;
        if (layout == Layout.VIEW) {
            int length = Views.length(wide);
            long head = length < 8 ? Memory.readShort(Views.bytes(wide), length) : Raw.getLong(Views.bytes(wide));
            return Long.reverseBytes(head) ^ Long.MIN_VALUE;
        } else if (layout == Layout.I128) {
            long high = Raw.getLong(wide + 8);
            return high == Raw.getLong(wide) >> 63 ? Raw.getLong(wide) : Long.MAX_VALUE ^ (high >> 63);
        }
        return Normal.read(layout, values, row);
    }
}

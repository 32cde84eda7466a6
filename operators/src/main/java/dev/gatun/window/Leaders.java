package dev.gatun.window;

import dev.gatun.column.Batch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.key.Normal;
import dev.gatun.key.SortKey;
import dev.gatun.memory.Memory;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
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

    private final TopPerPartition top;
    private final int wanted;
    private final boolean dense;

    /** A partition's state is the number of its scores, and then room for them. */
    private final PartitionStates partitions;

    private long rowsSeen;

    Leaders(TopPerPartition top, List<Type> keyTypes, int wanted, Run run) {
        this.top = top;
        this.wanted = wanted;
        this.dense = top.ranking() == WindowFunction.DENSE_RANK;
        this.partitions = new PartitionStates(top.partition(), keyTypes, 8L * (wanted + 1), run);
    }

    static boolean canHold(TopPerPartition top, long wanted) {
        return wanted > 0
                && wanted <= (top.ranking() == WindowFunction.DENSE_RANK ? MOST_WANTED_DENSE : MOST_WANTED)
                && (top.ranking() == WindowFunction.ROW_NUMBER || !top.order().isEmpty());
    }

    /**
     * Enters the selected rows, and writes at each its score and the address of its partition's state. Returns false
     * instead once there are too many partitions.
     */
    boolean enter(Batch batch, long scores, long states, Scratch scratch) {
        if (!partitions.find(batch, states, scratch)) {
            return false;
        }
        score(batch, scores, scratch);
        offerAll(batch.selection().rowsUnlessAll(), batch.selection().count(), scores, states);
        return true;
    }

    /** Those of {@code rows} that too few rows are known to come before. */
    Selection contenders(Selection rows, long scores, long states, Scratch scratch) {
        long kept = scratch.allocate(4L * rows.count()).address();
        long numbers = rows.rows();
        int count = 0;
        for (int i = 0; i < rows.count(); i++) {
            int row = Selection.row(numbers, i);
            Raw.putInt(kept + 4L * count, row);
            // Until a heap is full it has every score of its partition, so none is past its top.
            count += Raw.getLong(scores + 8L * row) <= Raw.getLong(Raw.getLong(states + 8L * row) + Long.BYTES) ? 1 : 0;
        }
        return Selection.ofRows(kept, count, rows.size(), scratch);
    }

    @Override
    public void close() {
        partitions.close();
    }

    private void offerAll(long rows, int count, long scores, long states) {
        for (int i = 0; i < count; i++) {
            int row = Selection.rowOrIndex(rows, i);
            long state = Raw.getLong(states + 8L * row);
            long score = Raw.getLong(scores + 8L * row);
            if (Raw.getLong(state) < wanted || score < Raw.getLong(state + Long.BYTES)) {
                offer(state + Long.BYTES, score);
            }
        }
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

package dev.gatun.recursion;

import dev.gatun.column.Batch;
import dev.gatun.column.Selection;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.row.KeyLayout;
import dev.gatun.row.PartitionedRows;
import dev.gatun.row.RowIndex;
import dev.gatun.type.Type;
import java.util.List;

/** Every different row so far. */
final class SeenRows implements AutoCloseable {
    /** Keys prefetched at a time: their slots and rows must still be in cache when they are probed. */
    private static final int STRETCH = 256;

    private final KeyLayout layout;
    private final PartitionedRows rows;
    private final RowIndex index;

    SeenRows(List<Type> types, MemoryPool pool) {
        this.layout = new KeyLayout(types);
        this.rows = new PartitionedRows(layout, layout.bytes(), pool);
        this.index = new RowIndex(layout, pool);
    }

    /** Narrows the batch to the rows that are new, and adds them. */
    void keepNew(Batch batch, Scratch scratch) {
        long selected = batch.selection().rows();
        int count = batch.selection().count();
        long keys = layout.pack(batch, selected, count, scratch);
        long kept = scratch.allocate(4L * count).address();
        int keptCount = 0;
        index.reserve(count);
        for (int i = 0; i < count; i++) {
            long key = keys + (long) layout.bytes() * i;
            if (i % STRETCH == 0) {
                index.prefetch(key, layout.bytes(), Math.min(STRETCH, count - i));
            }
            long found = index.find(key);
            if (found < 0) {
                index.put(found, rows.add(key));
                Raw.putInt(kept + 4L * keptCount++, Selection.row(selected, i));
            }
        }
        batch.narrow(Selection.ofRows(kept, keptCount, batch.size(), scratch));
    }

    @Override
    public void close() {
        index.close();
        rows.release();
    }
}

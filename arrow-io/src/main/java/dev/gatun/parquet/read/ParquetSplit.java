package dev.gatun.parquet.read;

import static java.util.Objects.requireNonNull;

import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.Selection;
import dev.gatun.file.RangeReader;
import dev.gatun.file.Split;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Scratch;
import dev.gatun.parquet.SchemaNode;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Some rows of a row group, as batches whose columns are decoded when they are asked for. */
final class ParquetSplit implements Split {
    private static final long MOST_BATCH_BYTES = 8 << 20;

    private final OpenGroup group;
    private final List<SchemaNode> columns;
    private final long start;
    private final BitSet wanted;
    private final int batchRows;
    private @Nullable Map<Integer, LeafCursor> cursors;
    private int batchStart;
    private int batchEnd;

    /** @param wanted not empty. Bit 0 is the group's row {@code start} */
    ParquetSplit(OpenGroup group, List<SchemaNode> columns, long start, BitSet wanted, int batchRows) {
        this.group = group;
        this.columns = columns;
        this.start = start;
        this.wanted = wanted;
        this.batchRows = (int) Math.min(batchRows, group.rowsIn(MOST_BATCH_BYTES));
        group.retain();
    }

    @Override
    public void load() throws IOException {
        long first = start + wanted.nextSetBit(0);
        cursors = group.takeCursors(first);
        if (group.file().file().isLocal()) {
            return;
        }
        List<LeafCursor> all = List.copyOf(cursors.values());
        List<RangeReader.Range> ranges = all.stream()
                .map(cursor -> cursor.bytesOf(first, start + wanted.length()))
                .toList();
        List<Buffer> buffers = group.file().read(ranges, group.pool());
        for (int index = 0; index < all.size(); index++) {
            all.get(index).keep(ranges.get(index).offset(), buffers.get(index));
        }
    }

    @Override
    public @Nullable Batch next(Scratch scratch) {
        batchStart = wanted.nextSetBit(batchEnd);
        if (batchStart < 0) {
            return null;
        }
        Selection rows = selection(scratch);
        batchEnd = batchStart + rows.size();
        Map<Integer, LeafCursor> open = requireNonNull(cursors);
        long first = start + batchStart;
        Batch.Loader loader = (column, selected, memory) -> columns.get(column) instanceof SchemaNode.Leaf leaf
                ? requireNonNull(open.get(leaf.index()))
                        .read(first, selected, memory)
                        .values()
                : new Assembly(open, first, selected, memory).column(columns.get(column));
        return new Batch(columns.size(), rows, loader, scratch);
    }

    /** Spans the gaps that small pages leave, since many short batches cost more. */
    private Selection selection(Scratch scratch) {
        BitSet ahead = wanted.get(batchStart, batchStart + batchRows);
        int size = ahead.length();
        if (ahead.nextClearBit(0) == size) {
            return Selection.all(size, scratch);
        }
        Buffer bitmap = scratch.allocate(Bits.bytes(size));
        bitmap.segment().copyFrom(MemorySegment.ofArray(ahead.toLongArray()));
        return Selection.of(bitmap, size, scratch);
    }

    @Override
    public long firstRow() {
        return group.firstRow() + start + batchStart;
    }

    @Override
    public void close() {
        if (cursors != null) {
            group.giveBack(cursors, start + wanted.length());
        }
        group.release();
    }
}

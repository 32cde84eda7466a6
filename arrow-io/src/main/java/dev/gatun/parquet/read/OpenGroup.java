package dev.gatun.parquet.read;

import static java.util.Objects.requireNonNull;

import dev.gatun.file.RangeReader;
import dev.gatun.file.ScanContext;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.RefCounted;
import dev.gatun.parquet.SchemaNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.parquet.format.RowGroup;

/** A row group that is being read: the chunks that a scan asks for, and the cursors that its splits pass on. */
final class OpenGroup extends RefCounted {
    private final RangeReader file;
    private final long rows;
    private final long firstRow;
    private final ScanContext context;
    private final Map<Integer, Chunk> chunks = new LinkedHashMap<>();
    private final double bytesPerRow;
    /** By the row that their last split ended at. */
    private final NavigableMap<Long, Map<Integer, LeafCursor>> idle = new TreeMap<>();

    OpenGroup(
            RangeReader file,
            RowGroup metadata,
            int number,
            long firstRow,
            List<SchemaNode> columns,
            ScanContext context) {
        this.file = file;
        this.rows = metadata.num_rows;
        this.firstRow = firstRow;
        this.context = context;
        for (SchemaNode column : columns) {
            column.leaves()
                    .forEach(leaf -> chunks.put(
                            leaf.index(),
                            new Chunk(file, metadata, number, leaf, !(column instanceof SchemaNode.Leaf), context)));
        }
        this.bytesPerRow =
                chunks.values().stream().mapToDouble(Chunk::decodedBytes).sum() / (double) Math.max(1, rows);
    }

    RangeReader file() {
        return file;
    }

    MemoryPool pool() {
        return context.memory();
    }

    long rows() {
        return rows;
    }

    /** In the file. */
    long firstRow() {
        return firstRow;
    }

    Chunk chunk(SchemaNode.Leaf leaf) {
        return requireNonNull(chunks.get(leaf.index()));
    }

    /** About how many rows take so much memory, and at least one. */
    long rowsIn(long bytes) {
        return Math.max(1, (long) ((double) bytes / bytesPerRow));
    }

    /** Says that several splits will read it. */
    void share() {
        chunks.values().forEach(Chunk::share);
    }

    /** A cursor for each leaf, none past {@code row}. Those of an earlier split need not find their place in a page again. */
    synchronized Map<Integer, LeafCursor> takeCursors(long row) {
        Long nearest = idle.floorKey(row);
        if (nearest != null) {
            return requireNonNull(idle.remove(nearest));
        }
        Map<Integer, LeafCursor> cursors = new LinkedHashMap<>();
        chunks.forEach((index, chunk) -> cursors.put(index, new LeafCursor(chunk)));
        return cursors;
    }

    synchronized void giveBack(Map<Integer, LeafCursor> cursors, long row) {
        if (row == rows) {
            close(cursors);
        } else {
            idle.put(row, cursors);
        }
    }

    @Override
    protected synchronized void free() {
        idle.values().forEach(OpenGroup::close);
        chunks.values().forEach(Chunk::close);
    }

    private static void close(Map<Integer, LeafCursor> cursors) {
        cursors.values().forEach(LeafCursor::close);
    }
}

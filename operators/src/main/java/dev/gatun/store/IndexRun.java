package dev.gatun.store;

import dev.gatun.column.Batch;
import dev.gatun.column.ColumnBuilder;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.memory.RefCounted;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.search.SortedKeys;
import dev.gatun.type.Type;
import java.util.Arrays;
import java.util.List;

/**
 * The stored rows of some chunks, sorted by an index's columns. Immutable. It holds none of the chunks, and serves any
 * version of their table: rows of a chunk that the version lacks are passed over.
 */
public final class IndexRun extends RefCounted {
    private final Scratch memory;
    private final List<Object> origins;
    /** Of each chunk among the run's rows, and then their number. */
    private final int[] firstRows;

    private final SortedKeys keys;

    /** @param chunks held by the caller meanwhile */
    public IndexRun(List<Chunk> chunks, List<Integer> columns, List<Type> types, Run run) {
        this.memory = new Scratch(run.memory());
        this.origins = chunks.stream().map(Chunk::origin).toList();
        this.firstRows = new int[chunks.size() + 1];
        for (int chunk = 0; chunk < chunks.size(); chunk++) {
            firstRows[chunk + 1] = firstRows[chunk] + chunks.get(chunk).rows();
        }
        try (Scratch passing = new Scratch(run.memory())) {
            List<FlatColumn> whole = columns.stream()
                    .map(column -> concatenate(chunks, column, types.get(column), passing))
                    .toList();
            this.keys = SortedKeys.of(whole, Selection.all(size(), passing), run, memory);
        } catch (RuntimeException | Error failure) {
            memory.close();
            throw failure;
        }
    }

    public int size() {
        return firstRows[origins.size()];
    }

    /** The {@link Chunk#origin} of each of its chunks. */
    public List<Object> origins() {
        return origins;
    }

    SortedKeys keys() {
        return keys;
    }

    int rowAt(int position) {
        return Selection.row(keys.order(), position);
    }

    int chunkOf(int row) {
        int found = Arrays.binarySearch(firstRows, row);
        return found >= 0 ? found : ~found - 1;
    }

    int firstRow(int chunk) {
        return firstRows[chunk];
    }

    @Override
    protected void free() {
        memory.close();
    }

    private FlatColumn concatenate(List<Chunk> chunks, int column, Type type, Scratch holder) {
        ChunkReader reader = holder.hold(new ChunkReader(List.of(column)));
        try (ColumnBuilder builder = new ColumnBuilder(type, Layout.of(type), size(), holder.pool());
                Scratch scratch = new Scratch(holder.pool())) {
            for (Chunk chunk : chunks) {
                Batch rows = reader.storedRows(chunk).read(0, chunk.rows(), scratch);
                builder.append(rows.column(0), rows.selection(), scratch);
                scratch.reset();
            }
            FlatColumn whole = builder.column();
            whole.retain();
            return holder.hold(whole);
        }
    }
}

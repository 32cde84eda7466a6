package dev.gatun.column;

import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import java.util.List;

/**
 * Rows at rest, as rings and sinks keep them: every row defined, every column in lane form, none of them lazy.
 *
 * @param bytes about how much memory it keeps alive
 */
public record DenseBatch(int size, List<FlatColumn> columns, long bytes) implements Retained {
    /** Lends these rows to a pipeline. The caller keeps its hold for as long as the batch is used. */
    public Batch lend(Scratch scratch) {
        return Batch.of(columns, Selection.all(size, scratch), scratch);
    }

    /** As {@link #lend(Scratch)}, for some columns of {@code count} rows. */
    public Batch lend(List<Integer> picked, int start, int count, Scratch scratch) {
        return new Batch(
                picked.size(),
                Selection.range(start, start + count, size, scratch),
                (column, _, _) -> columns.get(picked.get(column)),
                scratch);
    }

    @Override
    public void retain() {
        columns.forEach(FlatColumn::retain);
    }

    @Override
    public void release() {
        columns.forEach(FlatColumn::release);
    }
}

package dev.gatun.column;

import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Scratch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Collects the selected rows of borrowed batches into dense batches that can be kept. */
public final class BatchBuilder implements AutoCloseable {
    /** A batch ends early once its strings take this much for each row that it could have. */
    private static final long STRING_BYTES_PER_ROW = 1 << 10;

    private final int mostRows;
    private final MemoryPool pool;
    private final Consumer<DenseBatch> output;
    private final List<ColumnBuilder> columns = new ArrayList<>();
    private int targetRows;
    private int size;

    /** @param output takes over each finished batch, of at most {@code targetRows} rows */
    public BatchBuilder(int targetRows, MemoryPool pool, Consumer<DenseBatch> output) {
        this(targetRows, targetRows, pool, output);
    }

    /** Each batch that fills is followed by one twice as large, up to {@code mostRows}. */
    public BatchBuilder(int targetRows, int mostRows, MemoryPool pool, Consumer<DenseBatch> output) {
        this.targetRows = targetRows;
        this.mostRows = mostRows;
        this.pool = pool;
        this.output = output;
    }

    public void append(Batch batch, Scratch scratch) {
        Selection selection = batch.selection();
        for (int done = 0; done < selection.count(); ) {
            int count = Math.min(selection.count() - done, targetRows - size);
            Selection part = count == selection.count() ? selection : selection.slice(done, count, scratch);
            long stringBytes = 0;
            for (int index = 0; index < batch.width(); index++) {
                FlatColumn column = batch.flat(index);
                if (index == columns.size()) {
                    columns.add(new ColumnBuilder(column.type(), column.layout(), targetRows, pool));
                }
                columns.get(index).append(column, part, scratch);
                stringBytes += columns.get(index).stringBytes();
            }
            done += count;
            size += count;
            if (size == targetRows) {
                flush();
                targetRows = Math.min(2 * targetRows, mostRows);
            } else if (stringBytes > STRING_BYTES_PER_ROW * Math.max(targetRows, Batch.DEFAULT_ROWS)) {
                flush();
            }
        }
    }

    /** Hands over the rows collected so far, if there are any. */
    public void flush() {
        if (size > 0) {
            DenseBatch batch = new DenseBatch(
                    size,
                    columns.stream().map(ColumnBuilder::column).toList(),
                    columns.stream().mapToLong(ColumnBuilder::bytes).sum());
            batch.retain();
            close();
            output.accept(batch);
        }
    }

    /** Drops the rows not yet handed over. */
    @Override
    public void close() {
        while (!columns.isEmpty()) {
            columns.removeLast().close();
        }
        size = 0;
    }
}

package dev.gatun.export;

import dev.gatun.column.Batch;
import dev.gatun.column.BatchBuilder;
import dev.gatun.column.Column;
import dev.gatun.column.DictionaryColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Sink;
import dev.gatun.type.Lane;
import java.util.ArrayList;
import java.util.List;

/**
 * A batch's rows, kept in the forms that they came in.
 *
 * @param bytes about how large their values are
 */
record Held(int size, List<? extends Column> columns, long bytes) implements Retained {
    private static final int MEASURED_ROWS = 32;

    /** Retains whole batches as they are, and copies what a filter has left of others. */
    static final Sink<Held> SINK = (run, outlet) -> new Sink.Local() {
        private final BatchBuilder copies = new BatchBuilder(
                run.batchRows(),
                run.memory(),
                dense -> outlet.send(new Held(dense.size(), dense.columns(), dense.bytes()), dense.bytes()));

        @Override
        public void push(Batch batch, Scratch scratch) {
            if (!batch.selection().isAll() || batch.size() < run.batchRows() / 4) {
                copies.append(batch, scratch);
                return;
            }
            copies.flush();
            List<Column> columns = new ArrayList<>();
            for (int index = 0; index < batch.width(); index++) {
                // A nested column may load its parts from the batch, later.
                columns.add(batch.column(index) instanceof DictionaryColumn coded ? coded : flat(batch, index));
            }
            Held held = new Held(batch.size(), columns, bytes(batch, scratch));
            held.retain();
            outlet.send(held, held.bytes());
        }

        @Override
        public void flush() {
            copies.flush();
        }

        @Override
        public void close() {
            copies.close();
        }
    };

    /** About how large the selected values are, going by a few of them. */
    static long bytes(Batch batch, Scratch scratch) {
        Selection selection = batch.selection();
        int count = Math.min(MEASURED_ROWS, selection.count());
        long rows = scratch.allocate(4L * count).address();
        for (int pick = 0; pick < count; pick++) {
            int index = (int) ((long) pick * selection.count() / count);
            Raw.putInt(rows + 4L * pick, Selection.row(selection.rows(), index));
        }
        long bytes = 0;
        for (int index = 0; index < batch.width(); index++) {
            Column column = batch.column(index);
            bytes += Layout.of(column.type()).bytes(count);
            if (column.type().lane() == Lane.VIEW) {
                Column picked = Flatten.takeAny(column, rows, count, scratch);
                FlatColumn views = Flatten.toLane(picked, Selection.all(count, scratch), scratch);
                for (int row = 0; row < count; row++) {
                    int length = views.isNull(row) ? 0 : Views.length(views.address(row));
                    bytes += length > Views.MAX_INLINE ? length : 0;
                }
            }
        }
        return bytes * selection.count() / count;
    }

    Batch lend(int start, int end, Scratch scratch) {
        Selection rows =
                end - start == size ? Selection.all(size, scratch) : Selection.range(start, end, size, scratch);
        return Batch.of(columns, rows, scratch);
    }

    @Override
    public void retain() {
        columns.forEach(Column::retain);
    }

    @Override
    public void release() {
        columns.forEach(Column::release);
    }

    private static FlatColumn flat(Batch batch, int index) {
        return batch.column(index) instanceof FlatColumn stored ? stored : batch.flat(index);
    }
}

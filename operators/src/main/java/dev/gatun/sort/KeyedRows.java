package dev.gatun.sort;

import dev.gatun.column.Batch;
import dev.gatun.column.BatchBuilder;
import dev.gatun.column.DenseBatch;
import dev.gatun.key.SortKey;
import dev.gatun.key.SortKeyEncoder;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import java.util.List;
import java.util.function.Consumer;

/** Collects rows into dense batches with their normalised sort key as one more column, as Gather Merge takes them. */
final class KeyedRows implements AutoCloseable {
    private final SortKeyEncoder encoder;
    private final BatchBuilder builder;

    KeyedRows(List<SortKey> keys, int mostRows, Run run, Consumer<DenseBatch> output) {
        this.encoder = new SortKeyEncoder(keys);
        this.builder = new BatchBuilder(run.batchRows(), mostRows, run.memory(), output);
    }

    void append(Batch batch, Scratch scratch) {
        Batch.Loader loader =
                (column, _, _) -> column < batch.width() ? batch.flat(column) : encoder.encode(batch, scratch);
        builder.append(new Batch(batch.width() + 1, batch.selection(), loader, scratch), scratch);
    }

    /** Adds rows that already have their key. */
    void appendKeyed(Batch batch, Scratch scratch) {
        builder.append(batch, scratch);
    }

    void flush() {
        builder.flush();
    }

    @Override
    public void close() {
        builder.close();
    }
}

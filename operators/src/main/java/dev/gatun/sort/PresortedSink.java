package dev.gatun.sort;

import dev.gatun.column.Batch;
import dev.gatun.column.BatchBuilder;
import dev.gatun.column.DenseBatch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Views;
import dev.gatun.exchange.GatherMerge;
import dev.gatun.exchange.Outlet;
import dev.gatun.key.SortKey;
import dev.gatun.key.SortKeyEncoder;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Sink;
import java.util.List;

/**
 * Passes on rows that should already be in order, with their keys. It checks each batch; the merge checks between.
 *
 * @param stream which input of the merge this is, from 0
 */
public record PresortedSink(List<SortKey> keys, int stream) implements Sink<DenseBatch> {
    @Override
    public Local open(Run run, Outlet<DenseBatch> outlet) {
        SortKeyEncoder encoder = new SortKeyEncoder(keys);
        BatchBuilder rows = new BatchBuilder(run.batchRows(), run.memory(), batch -> {
            // First, so that the outlet frees it if the check fails. Nothing is delivered before the step ends.
            outlet.send(batch, batch.bytes());
            checkOrder(batch.columns().getLast());
        });
        return new Local() {
            @Override
            public void push(Batch batch, Scratch scratch) {
                rows.append(encoder.withKeys(batch, scratch), scratch);
            }

            @Override
            public void flush() {
                rows.flush();
            }

            @Override
            public void close() {
                rows.close();
            }
        };
    }

    private void checkOrder(FlatColumn sortKeys) {
        for (int row = 1; row < sortKeys.size(); row++) {
            if (Views.compare(sortKeys.address(row - 1), sortKeys.address(row)) > 0) {
                throw GatherMerge.unsorted(stream);
            }
        }
    }
}

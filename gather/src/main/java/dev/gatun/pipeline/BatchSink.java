package dev.gatun.pipeline;

import dev.gatun.column.BatchBuilder;
import dev.gatun.column.DenseBatch;
import dev.gatun.exchange.Outlet;

/** Sends rows on as dense batches, for a pipeline that reads them through Gather or Gather Merge. */
public record BatchSink() implements Sink<DenseBatch> {
    @Override
    public Local open(Run run, Outlet<DenseBatch> outlet) {
        return new Batching(
                new BatchBuilder(run.batchRows(), run.memory(), batch -> outlet.send(batch, batch.bytes())));
    }
}

package dev.gatun.pipeline;

import dev.gatun.column.Batch;
import dev.gatun.column.BatchBuilder;
import dev.gatun.column.DenseBatch;
import dev.gatun.exchange.Outlet;
import dev.gatun.memory.Scratch;

/** Sends rows on as dense batches, for a pipeline that reads them through Gather or Gather Merge. */
public record BatchSink() implements Sink<DenseBatch> {
    @Override
    public Local open(Run run, Outlet<DenseBatch> outlet) {
        BatchBuilder builder =
                new BatchBuilder(run.batchRows(), run.memory(), batch -> outlet.send(batch, batch.bytes()));
        return new Local() {
            @Override
            public void push(Batch batch, Scratch scratch) {
                builder.append(batch, scratch);
            }

            @Override
            public void flush() {
                builder.flush();
            }

            @Override
            public void close() {
                builder.close();
            }
        };
    }
}

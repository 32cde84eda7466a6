package dev.gatun.pipeline;

import dev.gatun.column.Batch;
import dev.gatun.column.BatchBuilder;
import dev.gatun.memory.Scratch;

/** One task of a sink that collects its rows in {@code builder}, whose output does the sending. */
public record Batching(BatchBuilder builder) implements Sink.Local {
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
}

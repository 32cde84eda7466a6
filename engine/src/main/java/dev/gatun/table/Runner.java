package dev.gatun.table;

import dev.gatun.pipeline.Pipeline;
import dev.gatun.store.ChunkSink;
import java.util.function.Consumer;

/** Runs a pipeline to its end, and lends each of its items in turn. */
@FunctionalInterface
public interface Runner {
    void run(Pipeline<ChunkSink.Piece> pipeline, Consumer<ChunkSink.Piece> reader);
}

package dev.gatun.scan;

import dev.gatun.memory.Retained;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Blocks that arrive one after another from something that may block, such as a caller's reader or a pipe. */
public interface BlockStream extends AutoCloseable {
    /** A block and what keeps it alive, whose hold goes to the receiver. */
    record Arrival(RowBlock block, Retained memory) {}

    /** Waits for the next block; null after the last. It is interrupted when the query no longer wants one. */
    @Nullable
    Arrival next() throws IOException;

    /** Called once, on the thread that called {@link #next}. */
    @Override
    void close() throws IOException;
}

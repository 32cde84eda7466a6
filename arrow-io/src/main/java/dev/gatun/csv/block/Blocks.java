package dev.gatun.csv.block;

import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import java.io.Closeable;
import java.io.IOException;

/**
 * Text in blocks of whole lines, which may still begin or end inside quotes. The file's last line is given a line end.
 * Only a block that stops in a line past {@link Lines#LONGEST_ROW} has none.
 */
public interface Blocks extends Closeable {
    @FunctionalInterface
    interface Block {
        /** The text, perhaps none, which the caller must release. Any thread may call. */
        Buffer read(MemoryPool pool) throws IOException;
    }

    /** Whether the last block has been given. There is always at least one. */
    boolean isDone();

    Block next() throws IOException;

    @Override
    default void close() throws IOException {}
}

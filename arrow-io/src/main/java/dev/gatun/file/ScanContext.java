package dev.gatun.file;

import dev.gatun.memory.MemoryPool;
import java.util.function.Supplier;

/** What the scans of one table's files share in one query. Thread-safe. */
public interface ScanContext {
    MemoryPool memory();

    /** The most rows in a batch. */
    int batchRows();

    /** How many workers there are to keep busy. */
    int threads();

    /** Throws if the query has been stopped. A call that can take long asks as it goes. */
    default void checkAlive() {}

    /**
     * Whether this scan only samples for the planner. It then reads a few batches of some splits, and closes the
     * others unloaded, unless the format is text. It should leave no trace, such as a rejects file.
     */
    default boolean isSample() {
        return false;
    }

    /** Tells the user something that is no error. */
    default void notice(String message) {}

    /** The one {@code kind} for all the files, made on first use, and closed after the last of their scans. */
    <S extends AutoCloseable> S shared(Class<S> kind, Supplier<S> initial);
}

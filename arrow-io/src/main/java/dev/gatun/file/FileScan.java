package dev.gatun.file;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One reading of one file, which deals its rows out in splits. Several files may be scanned at once. */
public interface FileScan extends AutoCloseable {
    /**
     * The next split in the file's order, or null after the last. One thread calls at a time, just before the split
     * is wanted, so this is the place to skip by filters. It may block: compressed text is inflated and cut here.
     * Splits of a few milliseconds or more, and of a few megabytes, keep all workers busy in bounded memory.
     */
    @Nullable
    Split next() throws IOException;

    /** Called once, after every split has been closed, whether or not all were read. */
    @Override
    default void close() throws IOException {}
}

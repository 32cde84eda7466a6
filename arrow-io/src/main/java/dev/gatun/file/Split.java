package dev.gatun.file;

import dev.gatun.column.Batch;
import dev.gatun.memory.Scratch;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Consecutive rows of a file: a row group or part of one, a stretch of text. Used by one thread at a time. */
public interface Split extends AutoCloseable {
    /**
     * Does the reading that may block, in parallel with other splits. It is called for every split, as soon as
     * {@link FileScan#next} has given it. So it may wait for something that an earlier split's {@code load} publishes,
     * such as a quote state or a line count, provided that one publishes even when it fails.
     *
     * <p>Of a {@linkplain InputFile#isLocal local} file, columns may instead be read when they are asked for.
     * Of any other, all must be read here, on a thread that is not a worker.
     */
    default void load() throws IOException {}

    /**
     * The next rows, with the request's columns, or null after the last. The batch lives until {@code scratch} is
     * reset, which comes before the next call and before {@link #close}. Its selection need not be all its rows.
     */
    @Nullable
    Batch next(Scratch scratch);

    /** The number in the file, from 0, of row 0 of the latest batch. Asked only if the request has row numbers. */
    long firstRow();

    /** Called once, however far it was read. */
    @Override
    default void close() {}
}

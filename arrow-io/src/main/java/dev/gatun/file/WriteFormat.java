package dev.gatun.file;

import dev.gatun.column.Batch;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import java.io.IOException;

/**
 * A way to write rows of one schema, with its options settled. Workers encode pieces, and one thread appends them in
 * order. A piece may go to any file of that schema, at any place in it. Thread-safe.
 */
public interface WriteFormat<P extends WriteFormat.Piece> {
    /** Encoded and compressed rows: a row group, a stretch of text. */
    interface Piece extends Retained {
        /** About how much memory it keeps alive. */
        long bytes();
    }

    /** One worker's means of making pieces, one after another. */
    interface Encoder<P> extends AutoCloseable {
        /** Adds the selected rows, at least one, of a borrowed batch whose columns may be in any form. */
        void add(Batch batch, Scratch scratch);

        /** The rows added since the last piece, at least one, as a piece that the caller must release. */
        P finish(Scratch scratch);

        /** Frees what was not finished. */
        @Override
        void close();
    }

    /** Writes one file. Thousands may be under way at once, or be dropped, so it holds only a little, on the heap. */
    interface Appender<P> {
        /** The piece is borrowed. */
        void append(P piece) throws IOException;

        /** Completes the file, which may have had no pieces. */
        default void finish() throws IOException {}
    }

    /**
     * How many rows a piece should have, where that shapes the file. It gets fewer at a file's end, and where rows are
     * wide or memory is short. With 0, any number will do, and a piece is cut after a few batches.
     */
    default int pieceRows() {
        return 0;
    }

    /** What the names of the files in a folder end with, such as {@code csv.gz}. */
    String extension();

    Encoder<P> encoder(MemoryPool pool);

    /** Begins a file, with its header if it has one. */
    Appender<P> appender(Output out) throws IOException;
}

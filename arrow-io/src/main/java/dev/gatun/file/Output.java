package dev.gatun.file;

import java.io.IOException;
import java.lang.foreign.MemorySegment;

/** A file or stream that is written from its start to its end. Small writes are buffered. */
public interface Output {
    void write(MemorySegment bytes) throws IOException;

    default void write(byte[] bytes) throws IOException {
        write(MemorySegment.ofArray(bytes));
    }

    /** How many bytes have been written. */
    long position();
}

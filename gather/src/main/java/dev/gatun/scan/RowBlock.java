package dev.gatun.scan;

import dev.gatun.column.Batch;
import dev.gatun.memory.Scratch;

/** Rows that any range can be read from, by several threads at once: a record batch, say, with its columns chosen. */
public interface RowBlock {
    long rows();

    /** About how many bytes reading all its rows touches. */
    long bytes();

    /** How many rows to read at a time: {@code most}, or fewer if they are so wide that a batch would be huge. */
    default int batchRows(int most) {
        double batchBytes = 4 << 20;
        return (int) Math.clamp(batchBytes * rows() / Math.max(1, bytes()), 1, most);
    }

    /** A batch of {@code count} rows from {@code offset}, alive until {@code scratch} is reset. */
    Batch read(long offset, int count, Scratch scratch);
}

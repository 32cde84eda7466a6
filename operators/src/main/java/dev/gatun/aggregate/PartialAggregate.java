package dev.gatun.aggregate;

import dev.gatun.memory.Retained;
import dev.gatun.row.PartitionedRows;

/** The groups of one task, on their way to the final step. If {@code exact}, no two of them have the same key. */
public record PartialAggregate(PartitionedRows rows, StateMemory memory, boolean exact) implements Retained {
    @Override
    public void retain() {
        rows.retain();
        memory.retain();
    }

    @Override
    public void release() {
        rows.release();
        memory.release();
    }
}

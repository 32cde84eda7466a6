package dev.gatun.pipeline;

import dev.gatun.memory.MemoryPool;
import dev.gatun.schedule.WorkerPool;

/**
 * What an engine lends to its queries.
 *
 * @param batchRows the most rows that a source puts in one batch
 */
public record Resources(WorkerPool workers, MemoryPool memory, int batchRows) {
    public Resources {
        if (batchRows < 1) {
            throw new IllegalArgumentException("batchRows must be at least 1: " + batchRows);
        }
    }
}

package dev.gatun.pipeline;

import dev.gatun.column.Batch;

/**
 * What a source's reader has next. Positions give rows their order: a parallel source covers them from 0 in chunks,
 * each read by one task and ended. A source with one task may keep to position 0.
 */
public sealed interface Pull {
    /** Rows of the chunk that starts at {@code position}. */
    record Rows(Batch batch, long position) implements Pull {}

    /** The chunk at {@code position}, which may have had no rows, is complete, and another starts at {@code next}. */
    record ChunkEnd(long position, long next) implements Pull {}

    enum Pause implements Pull {
        /** Nothing now; the reader has arranged for its task to be woken. */
        BLOCKED,
        FINISHED
    }
}

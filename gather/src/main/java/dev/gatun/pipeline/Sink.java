package dev.gatun.pipeline;

import dev.gatun.column.Batch;
import dev.gatun.exchange.Outlet;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.schedule.Progress;

/** The end of a pipeline: turns one task's rows into items for its ring, as they come or all at the end. */
@FunctionalInterface
public interface Sink<T extends Retained> {
    /** The state of one task. */
    Local open(Run run, Outlet<T> outlet);

    interface Local extends AutoCloseable {
        /** Takes a borrowed batch with at least one selected row. */
        void push(Batch batch, Scratch scratch);

        /**
         * Sends rows that were held back only to fill a batch. Called when a chunk ends or the source pauses; a
         * streaming sink that ignores it breaks the order of rows and delays a slow source's.
         */
        default void flush() {}

        /**
         * Called after the last flush, and again while it answers {@code HAS_MORE_OUTPUT}, each time the ring has
         * taken what was sent.
         */
        default Progress finish(Scratch scratch) {
            return Progress.FINISHED;
        }

        /** Frees what was not sent. Called however the task ends. */
        @Override
        void close();
    }
}

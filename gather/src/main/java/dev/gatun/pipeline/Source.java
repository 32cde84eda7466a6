package dev.gatun.pipeline;

import dev.gatun.memory.Scratch;
import java.util.List;
import java.util.function.UnaryOperator;

/** Where a pipeline's rows come from. */
@FunctionalInterface
public interface Source {
    /** Binds to the data, once per run, after the pipelines that it depends on have started or finished. */
    Scan begin(Run run);

    /** Pipelines whose rings this source reads as they fill. It must close those rings, to stop them early. */
    default List<Pipeline<?>> streamsFrom() {
        return List.of();
    }

    /** Pipelines that must finish first. All they send must fit their rings, or they never do. */
    default List<Pipeline<?>> waitsFor() {
        return List.of();
    }

    /** One run's reading of a source, shared by its tasks. */
    interface Scan extends AutoCloseable {
        /** How many tasks to run, from 1 to the run's threads. */
        int parallelism();

        /**
         * The reader of one task. Not called for a task that is stopped before it starts.
         *
         * @param wake reschedules the task after {@link Pull.Pause#BLOCKED}
         */
        Reader open(int task, Runnable wake);

        /** This scan with each reader replaced by one that closes it. */
        default Scan wrapping(UnaryOperator<Reader> wrap) {
            Scan inner = this;
            return new Scan() {
                @Override
                public int parallelism() {
                    return inner.parallelism();
                }

                @Override
                public Reader open(int task, Runnable wake) {
                    return wrap.apply(inner.open(task, wake));
                }

                @Override
                public void close() {
                    inner.close();
                }
            };
        }

        /** Runs after every reader is closed. If it throws, the query fails. */
        @Override
        default void close() {}
    }

    /** One task's share of a scan. */
    @FunctionalInterface
    interface Reader extends AutoCloseable {
        /** Does a bounded amount of work and never waits. A batch stays alive until {@code scratch} is reset. */
        Pull next(Scratch scratch);

        @Override
        default void close() {}
    }
}

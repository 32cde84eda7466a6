package dev.gatun.pipeline;

import dev.gatun.column.Batch;
import dev.gatun.memory.Scratch;
import dev.gatun.schedule.Progress;
import java.util.List;

/** A step that turns batches into batches and keeps their order. */
@FunctionalInterface
public interface Operator {
    /** The state of one task. Buffers taken from {@code lasting} stay alive until the task ends. */
    Local open(Run run, Scratch lasting);

    /** As {@link Source#waitsFor}. */
    default List<Pipeline<?>> waitsFor() {
        return List.of();
    }

    /** Asked once those pipelines have finished. If true, the source is not read at all. */
    default boolean dropsEveryRow(Run run) {
        return false;
    }

    @FunctionalInterface
    interface Local {
        /**
         * The output for {@code input}, which may be the input itself, narrowed. Both are borrowed: the output lives
         * until the next call, before which {@code scratch} is reset.
         */
        Batch apply(Batch input, Scratch scratch);

        /**
         * After each {@link #apply}: {@code HAS_MORE_OUTPUT} to be given the same input again, or {@code FINISHED}
         * to stop the source.
         */
        default Progress progress() {
            return Progress.NEEDS_INPUT;
        }
    }
}

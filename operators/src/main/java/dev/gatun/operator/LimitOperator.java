package dev.gatun.operator;

import dev.gatun.column.Batch;
import dev.gatun.column.Selection;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Operator;
import dev.gatun.pipeline.Run;
import dev.gatun.schedule.Progress;

/** Skips {@code offset} rows, passes {@code count}, and then stops the source. For a pipeline with one task. */
public record LimitOperator(long offset, long count) implements Operator {
    @Override
    public Local open(Run run, Scratch lasting) {
        return new Local() {
            private long toSkip = offset;
            private long toPass = count;

            @Override
            public Batch apply(Batch batch, Scratch scratch) {
                Selection rows = batch.selection();
                int skipped = (int) Math.min(toSkip, rows.count());
                int passed = (int) Math.min(toPass, rows.count() - skipped);
                toSkip -= skipped;
                toPass -= passed;
                if (passed < rows.count()) {
                    batch.narrow(rows.slice(skipped, passed, scratch));
                }
                return batch;
            }

            @Override
            public Progress progress() {
                return toPass == 0 ? Progress.FINISHED : Progress.NEEDS_INPUT;
            }
        };
    }
}

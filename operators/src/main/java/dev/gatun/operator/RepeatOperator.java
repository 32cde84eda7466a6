package dev.gatun.operator;

import dev.gatun.column.Batch;
import dev.gatun.column.Flatten;
import dev.gatun.column.Selection;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Operator;
import dev.gatun.pipeline.Run;
import dev.gatun.schedule.Progress;

/** Gives each row as often as its column {@code times} says: a BIGINT that is at least 1. */
public record RepeatOperator(int times) implements Operator {
    @Override
    public Local open(Run run, Scratch lasting) {
        return new Local() {
            // The next of the input's selected rows, and how often it has been given.
            private int next;

            private long given;
            private boolean unfinished;

            @Override
            public Batch apply(Batch input, Scratch scratch) {
                Selection selection = input.selection();
                long counts = input.flat(times).address();
                long rows = scratch.allocate(4L * Batch.DEFAULT_ROWS).address();
                int size = fill(selection.rows(), selection.count(), counts, rows);
                unfinished = next < selection.count();
                next = unfinished ? next : 0;
                Batch.Loader loader = (column, _, _) -> Flatten.takeAny(input.column(column), rows, size, scratch);
                return new Batch(input.width(), Selection.all(size, scratch), loader, scratch);
            }

            private int fill(long selected, int count, long counts, long rows) {
                int size = 0;
                while (size < Batch.DEFAULT_ROWS && next < count) {
                    int row = Selection.row(selected, next);
                    Raw.putInt(rows + 4L * size++, row);
                    if (++given >= Raw.getLong(counts + 8L * row)) {
                        next++;
                        given = 0;
                    }
                }
                return size;
            }

            @Override
            public Progress progress() {
                return unfinished ? Progress.HAS_MORE_OUTPUT : Progress.NEEDS_INPUT;
            }
        };
    }
}

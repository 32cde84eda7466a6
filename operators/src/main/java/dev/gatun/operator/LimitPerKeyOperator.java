package dev.gatun.operator;

import dev.gatun.column.Batch;
import dev.gatun.column.Selection;
import dev.gatun.evaluate.Evaluator;
import dev.gatun.expression.Expression;
import dev.gatun.memory.Heap;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Operator;
import dev.gatun.pipeline.Run;
import dev.gatun.row.KeyLayout;
import java.util.List;

/**
 * Of each run of rows with equal keys, skips {@code offset} and passes {@code count}. For a pipeline with one task,
 * whose rows are sorted by those keys.
 */
public record LimitPerKeyOperator(List<Expression> keys, long offset, long count) implements Operator {
    @Override
    public Local open(Run run, Scratch lasting) {
        KeyLayout layout = new KeyLayout(keys.stream().map(Expression::type).toList());
        Evaluator evaluator = new Evaluator(keys, lasting);
        Scratch lastKey = lasting.child();
        return new Local() {
            private long previous;
            private long place;

            @Override
            public Batch apply(Batch batch, Scratch scratch) {
                Selection rows = batch.selection();
                long packed = layout.pack(evaluator.project(batch, scratch), rows.rows(), rows.count(), scratch);
                long kept = scratch.allocate(4L * rows.count()).address();
                int keptCount = 0;
                for (int i = 0; i < rows.count(); i++) {
                    long key = packed + (long) layout.bytes() * i;
                    place = previous != 0 && layout.equal(previous, key) ? place + 1 : 0;
                    previous = key;
                    Raw.putInt(kept + 4L * keptCount, Selection.row(rows.rows(), i));
                    keptCount += place >= offset && place - offset < count ? 1 : 0;
                }
                lastKey.reset();
                long copy = lastKey.allocate(layout.bytes()).address();
                layout.store(previous, copy, lastKey.hold(new Heap(lastKey.pool())));
                previous = copy;
                batch.narrow(Selection.ofRows(kept, keptCount, batch.size(), scratch));
                return batch;
            }
        };
    }
}

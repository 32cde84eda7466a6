package dev.gatun.evaluate;

import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.expression.Expression;
import dev.gatun.memory.Scratch;
import java.util.List;

/** One thread's compiled form of some expressions. A part that several of them share is computed once per batch. */
public final class Evaluator {
    private final List<Node> roots;

    /** @param lasting holds constants and caches for as long as the evaluator is used */
    public Evaluator(List<Expression> expressions, Scratch lasting) {
        this.roots = new NodeCompiler(lasting).compileAll(expressions);
    }

    /** The expressions' values as the columns of a batch, each computed when asked for, for the rows left by then. */
    public Batch project(Batch input, Scratch scratch) {
        Frame frame = new Frame(input, scratch);
        Batch.Loader loader = new Batch.Loader() {
            @Override
            public Column load(int column, Selection rows, Scratch unused) {
                input.narrow(rows);
                return roots.get(column).evaluate(frame, rows);
            }

            @Override
            public FlatColumn flatten(int column, Column loaded, Selection rows, Scratch unused) {
                input.narrow(rows);
                return roots.get(column).flatten(loaded, frame, rows);
            }
        };
        return new Batch(roots.size(), input.selection(), loader, scratch);
    }

    public Pass over(Batch batch, Scratch scratch) {
        return new Pass(new Frame(batch, scratch));
    }

    /** Narrows the batch by each expression in turn, so that later ones decode their columns for fewer rows. */
    public void filter(Batch batch, Scratch scratch) {
        over(batch, scratch).filter(0, roots.size());
    }

    /** The expressions over one batch, as conditions. */
    public final class Pass {
        private final Frame frame;

        private Pass(Frame frame) {
            this.frame = frame;
        }

        /** Narrows the batch by the expressions from {@code start} up to {@code end}. */
        public void filter(int start, int end) {
            Batch batch = frame.batch;
            for (int index = start; index < end && !batch.selection().isEmpty(); index++) {
                batch.narrow(roots.get(index).select(frame, batch.selection()));
            }
        }
    }
}

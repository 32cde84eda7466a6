package dev.gatun.evaluate;

import dev.gatun.column.Batch;
import dev.gatun.column.Selection;
import dev.gatun.column.Values;
import dev.gatun.expression.Expression;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Scratch;
import dev.gatun.type.Value;
import java.util.List;

/** Computes an expression that reads no column, by the same code that computes rows. */
public final class ConstantEvaluator {
    private static final long MEMORY_LIMIT = 1L << 30;

    private ConstantEvaluator() {}

    public static Value evaluate(Expression expression) {
        if (expression instanceof Expression.Literal literal) {
            return literal.value();
        }
        try (MemoryPool pool = new MemoryPool(MEMORY_LIMIT);
                Scratch scratch = new Scratch(pool)) {
            Batch oneRow = Batch.of(List.of(), Selection.all(1, scratch), scratch);
            return Values.read(
                    new Evaluator(List.of(expression), scratch)
                            .project(oneRow, scratch)
                            .flat(0),
                    0);
        }
    }
}

package dev.gatun.evaluate;

import dev.gatun.column.Batch;
import dev.gatun.column.Selection;
import dev.gatun.column.Values;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Expression;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Scratch;
import dev.gatun.type.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Computes an expression that reads no column, by the same code that computes rows. */
public final class ConstantEvaluator {
    private static final long MEMORY_LIMIT = 1L << 30;
    private static final long OPTIONAL_MEMORY_LIMIT = 1L << 20;

    private ConstantEvaluator() {}

    /** For a value that planning cannot do without. */
    public static Value evaluate(Expression expression) {
        try (MemoryPool pool = new MemoryPool(MEMORY_LIMIT)) {
            return evaluate(expression, pool);
        }
    }

    /** Null if it fails or is large: it is then left to the query, where a guard may skip it and memory is counted. */
    public static @Nullable Value tryEvaluate(Expression expression) {
        try (MemoryPool pool = new MemoryPool(OPTIONAL_MEMORY_LIMIT)) {
            return evaluate(expression, pool);
        } catch (GatunException _) {
            return null;
        }
    }

    public static Value evaluate(Expression expression, MemoryPool pool) {
        if (expression instanceof Expression.Literal literal) {
            return literal.value();
        }
        try (Scratch scratch = new Scratch(pool)) {
            Batch oneRow = Batch.of(List.of(), Selection.all(1, scratch), scratch);
            return Values.read(
                    new Evaluator(List.of(expression), scratch)
                            .project(oneRow, scratch)
                            .flat(0),
                    0);
        }
    }
}

package dev.gatun.typing;

import dev.gatun.column.Batch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.column.Values;
import dev.gatun.evaluate.Evaluator;
import dev.gatun.expression.Expression;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Scratch;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;

/** Computes expressions over columns of values, as a query does. */
final class Rows {
    static final TypeRules RULES = new TypeRules(ZoneOffset.UTC, Instant.parse("2024-05-06T23:30:00.123456789Z"));

    private Rows() {}

    /** Each column has at least one value. */
    static List<Value> evaluate(Expression expression, List<List<Value>> columns) {
        try (MemoryPool pool = new MemoryPool(1L << 30);
                Scratch scratch = new Scratch(pool)) {
            int rows = columns.getFirst().size();
            List<FlatColumn> inputs = columns.stream()
                    .map(values -> Values.toColumn(values.getFirst().type(), values, scratch))
                    .toList();
            FlatColumn result = new Evaluator(List.of(expression), scratch)
                    .project(Batch.of(inputs, Selection.all(rows, scratch), scratch), scratch)
                    .flat(0);
            return IntStream.range(0, rows)
                    .mapToObj(row -> Values.read(result, row))
                    .toList();
        }
    }

    static Expression input(int column, Type type) {
        return new Expression.Input(column, type);
    }

    static Value truth(boolean value) {
        return value ? Value.TRUE : Value.FALSE;
    }

    static String text(Value value) {
        return ((Value.Bytes) value).text();
    }
}

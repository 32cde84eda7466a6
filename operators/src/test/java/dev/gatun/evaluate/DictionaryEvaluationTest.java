package dev.gatun.evaluate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.DictionaryColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Output;
import dev.gatun.column.Selection;
import dev.gatun.column.Values;
import dev.gatun.expression.Expression;
import dev.gatun.function.text.Strings;
import dev.gatun.loop.ScalarFunction;
import dev.gatun.loop.ScalarFunction.Behavior;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Scratch;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A pure function runs once for each entry of a dictionary, however many rows and batches refer to it. */
public class DictionaryEvaluationTest {
    private static final int ROWS = 100;
    private static final List<String> ENTRIES = List.of("a", "bb", "a string that is not inline");
    private static final Expression COLUMN = new Expression.Input(0, PrimitiveType.VARCHAR);
    private static final Expression DASH = new Expression.Literal(Value.of("-"));

    private final AtomicInteger calls = new AtomicInteger();

    public static void join(AtomicInteger calls, long left, int leftLength, long right, int rightLength, Output out) {
        calls.incrementAndGet();
        Strings.concat(left, leftLength, right, rightLength, out);
    }

    @Test
    void withAConstant() {
        check(join(COLUMN, DASH), text -> text == null ? null : text + "-", 3);
    }

    @Test
    void nested() {
        check(join(DASH, join(COLUMN, DASH)), text -> text == null ? null : "-" + text + "-", 6);
    }

    @Test
    void withAComputedConstant() {
        // The constant is computed for each of the four batches.
        check(join(COLUMN, join(DASH, DASH)), text -> text == null ? null : text + "--", 3 + 4);
    }

    @Test
    void readingTheColumnTwice() {
        check(join(COLUMN, join(DASH, COLUMN)), text -> text == null ? null : text + "-" + text, 6);
    }

    @Test
    void seeingNulls() {
        check(join(new Expression.Coalesce(List.of(COLUMN, DASH)), DASH), text -> text == null ? "--" : text + "-", 4);
    }

    @Test
    void butNotAVolatileOne() {
        check(call(Behavior.VOLATILE, COLUMN, DASH), text -> text == null ? null : text + "-", 4 * 90);
    }

    private Expression join(Expression left, Expression right) {
        return call(Behavior.TOTAL, left, right);
    }

    private Expression call(Behavior behavior, Expression... arguments) {
        return new Expression.Call(
                ScalarFunction.of("join", PrimitiveType.VARCHAR, behavior, getClass(), "join", calls),
                List.of(arguments));
    }

    /** Every tenth row is null. */
    private void check(Expression expression, UnaryOperator<String> meaning, int expectedCalls) {
        try (MemoryPool pool = new MemoryPool(1 << 24);
                Scratch lasting = new Scratch(pool);
                Scratch scratch = new Scratch(pool)) {
            Evaluator evaluator = new Evaluator(List.of(expression), lasting);
            FlatColumn dictionary = Values.toColumn(
                    PrimitiveType.VARCHAR, ENTRIES.stream().map(Value::of).toList(), lasting);
            Type type = PrimitiveType.INTEGER;
            List<Value> codes = IntStream.range(0, ROWS)
                    .mapToObj(row -> row % 10 == 0 ? new Value.Null(type) : Value.of(type, row % 3))
                    .toList();
            for (int batch = 0; batch < 4; batch++) {
                Column column = new DictionaryColumn(Values.toColumn(type, codes, scratch), dictionary);
                FlatColumn result = evaluator
                        .project(Batch.of(List.of(column), Selection.all(ROWS, scratch), scratch), scratch)
                        .flat(0);
                for (int row = 0; row < ROWS; row++) {
                    String text = Values.read(result, row) instanceof Value.Bytes bytes ? bytes.text() : null;
                    assertThat(text).isEqualTo(meaning.apply(row % 10 == 0 ? null : ENTRIES.get(row % 3)));
                }
                scratch.reset();
            }
        }
        assertThat(calls).hasValue(expectedCalls);
    }
}

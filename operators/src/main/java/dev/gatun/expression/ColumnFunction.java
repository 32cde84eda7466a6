package dev.gatun.expression;

import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.Selection;
import dev.gatun.memory.Scratch;
import dev.gatun.type.Type;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A function bound to its types that takes whole columns, in whatever form they have: how nested values are built and
 * taken apart without copying what is not asked for. Equal functions must give equal results, as records do.
 */
public interface ColumnFunction {
    /** As EXPLAIN shows it. */
    String name();

    Type type();

    default boolean canFail() {
        return false;
    }

    /** Whether it may give another result each time, or have an effect. */
    default boolean isVolatile() {
        return false;
    }

    /** Whether the result is null where any argument is. The function itself sees to that. */
    default boolean isStrict() {
        return true;
    }

    /** What it computes on the insides of its arguments. {@link #apply} is given them compiled, as a projection. */
    default List<Expression> inner() {
        return List.of();
    }

    /** What one worker applies: another object, if the function keeps state. {@code lasting} lives as long. */
    default ColumnFunction forWorker(Scratch lasting) {
        return this;
    }

    /** A column of the batch's size, defined for {@code rows}, which are never empty. */
    Column apply(List<Column> arguments, Selection rows, UnaryOperator<Batch> inner, Scratch scratch);
}

package dev.gatun.aggregate;

import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.Selection;
import dev.gatun.expression.ColumnFunction;
import dev.gatun.expression.Expression;
import dev.gatun.memory.Scratch;
import dev.gatun.type.Type;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Passes a volatile value on, and marks it as one that several calls read together, as an average's sum and count do.
 * It is computed once for all of them. Equal only to itself.
 */
public final class SingleDraw implements ColumnFunction {
    private final Type type;

    private SingleDraw(Type type) {
        this.type = type;
    }

    public static Expression of(Expression value) {
        return value.isVolatile() ? new Expression.ColumnCall(new SingleDraw(value.type()), List.of(value)) : value;
    }

    static boolean isIn(Expression input) {
        return input.anyMatch(node -> node instanceof Expression.ColumnCall(SingleDraw _, List<Expression> _));
    }

    @Override
    public String name() {
        return "once";
    }

    @Override
    public Type type() {
        return type;
    }

    @Override
    public Column apply(List<Column> arguments, Selection rows, UnaryOperator<Batch> inner, Scratch scratch) {
        return arguments.getFirst();
    }
}

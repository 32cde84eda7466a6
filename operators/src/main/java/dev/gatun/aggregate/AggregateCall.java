package dev.gatun.aggregate;

import dev.gatun.expression.Expression;
import dev.gatun.type.Type;
import org.jspecify.annotations.Nullable;

/** An aggregate of an expression over the input's columns. Only {@code COUNT_ROWS} has no argument. */
public record AggregateCall(
        AggregateFunction function, @Nullable Expression argument) {
    public Type type() {
        return function.resultType(argument == null ? null : argument.type());
    }
}

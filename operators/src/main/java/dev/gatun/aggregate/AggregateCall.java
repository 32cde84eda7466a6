package dev.gatun.aggregate;

import dev.gatun.expression.Expression;
import dev.gatun.type.Type;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate of expressions over the input's columns.
 *
 * @param filter the rows that it reads. The other expressions are computed for every row all the same
 * @param order the order in which it reads them, if its function depends on that. Rows that tie keep the order of the input
 */
public record AggregateCall(
        AggregateFunction function,
        List<Expression> arguments,
        @Nullable Expression filter,
        List<OrderKey> order) {
    public record OrderKey(Expression value, boolean descending, boolean nullsFirst) {
        public OrderKey map(UnaryOperator<Expression> change) {
            return new OrderKey(change.apply(value), descending, nullsFirst);
        }
    }

    public AggregateCall(AggregateFunction function, Expression... arguments) {
        this(function, List.of(arguments), null, List.of());
    }

    public Type type() {
        return function.resultType(arguments.stream().map(Expression::type).toList());
    }

    /** Everything that it computes for a row. */
    public List<Expression> expressions() {
        return Stream.of(
                        arguments.stream(),
                        Stream.ofNullable(filter),
                        order.stream().map(OrderKey::value))
                .flatMap(part -> part)
                .toList();
    }

    /** The same with each of its {@link #expressions} changed. */
    public AggregateCall map(UnaryOperator<Expression> change) {
        return new AggregateCall(
                function,
                arguments.stream().map(change).toList(),
                filter == null ? null : change.apply(filter),
                order.stream().map(key -> key.map(change)).toList());
    }

    public boolean isVolatile() {
        return expressions().stream().anyMatch(Expression::isVolatile);
    }

    /** Whether the result shows the order in which the input gives its rows, so that a sort below must stay. */
    public boolean showsInputOrder() {
        return function.dependsOnOrder() && order.isEmpty();
    }

    /** The function that makes this call's result of its results for parts of a group, if there is one. */
    public @Nullable AggregateFunction ofPartialResults() {
        return order.isEmpty() ? function.ofPartialResults() : null;
    }
}

package dev.gatun.typing;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.expression.Expression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call of an aggregate by name, with its parts resolved over the rows that it reads.
 *
 * @param arguments none for {@code count(*)}
 * @param filter a BOOLEAN
 * @param withinGroup whether {@code order} was written as WITHIN GROUP, and so gives the values to aggregate
 */
public record AggregateUse(
        String name,
        List<Expression> arguments,
        boolean distinct,
        @Nullable Expression filter,
        List<AggregateCall.OrderKey> order,
        boolean withinGroup) {
    public AggregateUse(String name, List<Expression> arguments) {
        this(name, arguments, false, null, List.of(), false);
    }
}

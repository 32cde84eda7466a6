package dev.gatun.typing;

import dev.gatun.aggregate.BasicAggregate;
import dev.gatun.aggregate.ordered.Collecting;
import dev.gatun.aggregate.ordered.Pick;
import dev.gatun.expression.Expression;
import dev.gatun.function.Constants;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Value;
import java.util.List;

/** The aggregates that pick some of their rows, or list them all. */
final class OrderedAggregates {
    private static final int MOST_PICKED = 999_999;

    private OrderedAggregates() {}

    static Expression outermost(AggregateBinding call, Pick.By by, Pick.Skips skips) {
        return call.compute(new Pick(call.name(), by, skips, 0), call.onlyArgument());
    }

    /** {@code min(x)} or {@code min(x, n)}, and the same for max. */
    static Expression extreme(AggregateBinding call, BasicAggregate function) {
        Expression value = call.arguments(1, 2).getFirst();
        Pick.By by = function == BasicAggregate.MIN ? Pick.By.LEAST : Pick.By.GREATEST;
        return call.arguments().size() == 1
                ? call.compute(function, value)
                : call.compute(new Pick(call.name(), by, Pick.Skips.NULLS, count(call)), value);
    }

    static Expression atExtreme(AggregateBinding call, Pick.By by, Pick.Skips skips) {
        List<Expression> arguments = call.arguments(2, 3);
        Pick pick = new Pick(call.name(), by, skips, arguments.size() == 2 ? 0 : count(call));
        return call.compute(pick, arguments.get(0), arguments.get(1));
    }

    static Expression text(AggregateBinding call) {
        List<Expression> arguments = call.arguments(1, 2);
        Value separator = arguments.size() == 1
                ? Value.of(",")
                : call.constant(call.implicitly(arguments.getLast(), PrimitiveType.VARCHAR), "separator");
        return separator instanceof Value.Bytes bytes
                ? call.compute(
                        new Collecting.ToText(bytes), call.casts().cast(arguments.getFirst(), PrimitiveType.VARCHAR))
                : call.compute(BasicAggregate.MIN, Constants.nullOf(PrimitiveType.VARCHAR));
    }

    private static int count(AggregateBinding call) {
        long count = call.integer(call.arguments().getLast(), "count");
        if (count < 1 || count > MOST_PICKED) {
            throw call.invalid("count", "from 1 to " + MOST_PICKED);
        }
        return (int) count;
    }
}

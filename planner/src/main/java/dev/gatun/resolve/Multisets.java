package dev.gatun.resolve;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.aggregate.BasicAggregate;
import dev.gatun.expression.Expression;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Plans;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Value;
import dev.gatun.typing.TypeRules;
import java.util.Arrays;
import java.util.List;

/** INTERSECT ALL and EXCEPT ALL: counts each different row on both sides in one aggregation, and then repeats it. */
final class Multisets {
    private Multisets() {}

    static LogicalPlan intersect(TypeRules rules, LogicalPlan left, LogicalPlan right) {
        return repeated(rules, weighted(left, 1, 0), weighted(right, 0, 1), 2);
    }

    static LogicalPlan except(TypeRules rules, LogicalPlan left, LogicalPlan right) {
        return repeated(rules, weighted(left, 1), weighted(right, -1), 1);
    }

    private static LogicalPlan weighted(LogicalPlan side, int... weights) {
        return Plans.append(
                side,
                Arrays.stream(weights)
                        .<Expression>mapToObj(weight -> new Expression.Literal(Value.of(PrimitiveType.INTEGER, weight)))
                        .toList());
    }

    /** Gives each different row as often as the least of the sums of its last {@code weights} columns. */
    private static LogicalPlan repeated(TypeRules rules, LogicalPlan left, LogicalPlan right, int weights) {
        List<Expression> columns = Plans.columns(left);
        int width = columns.size() - weights;
        List<Expression> keys = columns.subList(0, width);
        List<AggregateCall> sums = columns.stream()
                .skip(width)
                .map(weight -> new AggregateCall(BasicAggregate.SUM, weight))
                .toList();
        LogicalPlan groups = new LogicalPlan.Aggregate(new LogicalPlan.Union(List.of(left, right)), keys, sums);
        List<Expression> counts = Plans.columns(groups).stream()
                .skip(width)
                .map(sum -> rules.cast(sum, PrimitiveType.BIGINT))
                .toList();
        Expression times = weights == 1 ? counts.getFirst() : rules.call("least", counts);
        LogicalPlan present = new LogicalPlan.Filter(
                Plans.project(groups, Plans.concat(keys, List.of(times))),
                new Expression.InRange(new Expression.Input(width, PrimitiveType.BIGINT), 1, Long.MAX_VALUE));
        return Plans.project(new LogicalPlan.Repeat(present, width), keys);
    }
}

package dev.gatun.resolve;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.error.ErrorCode;
import dev.gatun.expression.Expression;
import dev.gatun.key.SortKey;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Plans;
import dev.gatun.scope.Resolved;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Relation;
import dev.gatun.type.Type;
import dev.gatun.typing.AggregateUse;
import java.util.List;

/** Resolves the query of {@code ARRAY(query)} to one row with a list. */
final class Collected {
    /** A plan whose first column has the values, and whose others may have keys that the query sorted by. */
    private record Ordered(LogicalPlan plan, List<SortKey> keys) {}

    private Collected() {}

    static Resolved resolve(Context context, Relation.Collect collect) {
        Resolved query = context.resolve(collect.query()).readable(collect.position());
        int width = query.scope().columns().size();
        if (width != 1) {
            throw Errors.at(
                    collect.position(),
                    ErrorCode.INVALID_ARGUMENT,
                    "the subquery must give 1 column but gives " + width);
        }
        Ordered ordered = withKeys(query.plan());
        List<Expression> columns = Plans.columns(ordered.plan());
        List<AggregateCall.OrderKey> order = ordered.keys().stream()
                .map(key -> new AggregateCall.OrderKey(columns.get(key.column()), key.descending(), key.nullsFirst()))
                .toList();
        Grouping all = new Grouping(context, List.of(List.of()));
        Expression list = all.aggregate(new AggregateUse("list", columns.subList(0, 1), false, null, order, false));
        Expression empty = context.rules().cast(context.rules().call("list_value", List.of()), list.type());
        return Resolved.of(
                null,
                Plans.project(all.over(ordered.plan()), List.of(context.rules().coalesce(List.of(list, empty)))));
    }

    /** The aggregate sorts for itself, since the rows of a correlated query lose their order. */
    private static Ordered withKeys(LogicalPlan plan) {
        return switch (plan) {
            case LogicalPlan.Sort sort -> new Ordered(sort, sort.keys());
            case LogicalPlan.Project project
            when project.input() instanceof LogicalPlan.Sort sort
                    && project.expressions().getFirst() instanceof Expression.Input(int column, Type _)
                    && column == 0 -> withKeys(sort);
            case LogicalPlan.Limit limit -> {
                Ordered input = withKeys(limit.input());
                yield new Ordered(limit.withInput(input.plan()), input.keys());
            }
            default -> new Ordered(plan, List.of());
        };
    }
}

package dev.gatun.decorrelate;

import dev.gatun.expression.Expression;
import dev.gatun.key.SortKey;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * A limit together with the order that it relies on, which is lost once a subquery runs for many outer rows at once.
 *
 * @param projections to apply after the limit, lowest first
 */
record OrderedLimit(
        LogicalPlan input, List<SortKey> order, long offset, long count, List<LogicalPlan.Project> projections) {
    /** A plan's columns, perhaps followed by more, and their order. */
    private record Ordered(LogicalPlan plan, List<SortKey> order) {}

    static OrderedLimit of(LogicalPlan.Limit limit) {
        List<LogicalPlan.Project> projections = new ArrayList<>();
        LogicalPlan input = limit.input();
        while (input instanceof LogicalPlan.Project project) {
            projections.addFirst(project);
            input = project.input();
        }
        Ordered ordered = withOrder(input);
        projections.addFirst(Plans.project(ordered.plan(), Plans.columns(input)));
        return new OrderedLimit(ordered.plan(), ordered.order(), limit.offset(), limit.count(), projections);
    }

    /** Carries the keys of a sort up through the nodes that keep its order. */
    private static Ordered withOrder(LogicalPlan plan) {
        if (plan instanceof LogicalPlan.Sort sort) {
            return new Ordered(sort, sort.keys());
        }
        boolean keepsOrder = plan instanceof LogicalPlan.Project
                || plan instanceof LogicalPlan.Filter
                || plan instanceof LogicalPlan.Limit;
        Ordered below = keepsOrder ? withOrder(plan.inputs().getFirst()) : null;
        if (below == null || below.order().isEmpty()) {
            return new Ordered(plan, List.of());
        }
        if (!(plan instanceof LogicalPlan.Project project)) {
            return new Ordered(plan.withInputs(List.of(below.plan())), below.order());
        }
        List<Expression> columns = Plans.columns(below.plan());
        List<Expression> keys =
                below.order().stream().map(key -> columns.get(key.column())).toList();
        return new Ordered(
                Plans.project(below.plan(), Plans.concat(project.expressions(), keys)),
                moved(below.order(), key -> project.expressions().size() + key));
    }

    static List<SortKey> moved(List<SortKey> order, IntUnaryOperator column) {
        return IntStream.range(0, order.size())
                .mapToObj(key -> new SortKey(
                        column.applyAsInt(key),
                        order.get(key).descending(),
                        order.get(key).nullsFirst()))
                .toList();
    }

    /** @param orderColumn where {@code rows} has each key of the order, given the key's number */
    LogicalPlan perKey(LogicalPlan rows, List<Integer> keys, IntUnaryOperator orderColumn) {
        List<SortKey> moved = moved(order, orderColumn);
        return keys.isEmpty()
                ? new LogicalPlan.Limit(moved.isEmpty() ? rows : new LogicalPlan.Sort(rows, moved), offset, count)
                : new LogicalPlan.LimitPerKey(rows, keys, moved, offset, count);
    }
}

package dev.gatun.decorrelate;

import java.util.ArrayList;
import java.util.stream.IntStream;
import java.util.function.IntUnaryOperator;
import java.util.List;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.key.SortKey;
/**
 * A limit together with the order that it relies on, which is lost once a subquery runs for many outer rows at once.
 *
 * @param projections those between the sort and the limit, lowest first. They may as well come after the limit
 */
record OrderedLimit(LogicalPlan input, List<SortKey> order, long offset, long count, List<LogicalPlan.Project> projections) {
    static OrderedLimit of(LogicalPlan.Limit limit) {
        List<LogicalPlan.Project> projections = new ArrayList<>();
        long offset = limit.offset();
        long count = limit.count();
        LogicalPlan input = limit.input();
        while (true) {
            if (input instanceof LogicalPlan.Project project) {
                projections.addFirst(project);
                input = project.input();
            } else if (input instanceof LogicalPlan.Limit inner && inner.offset() + offset >= 0) {
                count = inner.count() == Long.MAX_VALUE ? count : Math.clamp(inner.count() - offset, 0, count);
                offset += inner.offset();
                input = inner.input();
            } else if (input instanceof LogicalPlan.Sort sort) {
                return new OrderedLimit(sort.input(), sort.keys(), offset, count, projections);
            } else {
                return new OrderedLimit(input, List.of(), offset, count, projections);
            }
        }
    }

    /** @param orderColumn where {@code rows} has each key of the order, given the key's number */
    LogicalPlan perKey(LogicalPlan rows, List<Integer> keys, IntUnaryOperator orderColumn) {
        List<SortKey> moved = IntStream.range(0, order.size())
                .mapToObj(key -> new SortKey(orderColumn.applyAsInt(key), order.get(key).descending(), order.get(key).nullsFirst()))
                .toList();
        return keys.isEmpty()
                ? new LogicalPlan.Limit(moved.isEmpty() ? rows : new LogicalPlan.Sort(rows, moved), offset, count)
                : new LogicalPlan.LimitPerKey(rows, keys, moved, offset, count);
    }
}

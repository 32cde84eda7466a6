package dev.gatun.optimize;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.estimate.Estimator;
import dev.gatun.expression.Expression;
import dev.gatun.join.JoinKind;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Plans;
import dev.gatun.plan.SharedPlan;
import dev.gatun.window.WindowCall;
import dev.gatun.window.WindowFrame;
import java.util.ArrayList;
import java.util.List;

/** Computes aggregates of whole partitions by grouping, and joins them back, if partitions are large. Nothing is sorted. */
final class WindowToJoin {
    /** Measured: the join is ahead at 12 rows a partition, and takes twice as long at one. */
    private static final int LEAST_ROWS_PER_PARTITION = 16;

    private WindowToJoin() {}

    static LogicalPlan apply(LogicalPlan plan) {
        if (!(plan instanceof LogicalPlan.Window window) || !window.order().isEmpty()) {
            return plan;
        }
        List<AggregateCall> calls = new ArrayList<>();
        for (WindowCall call : window.calls()) {
            if (!(call instanceof WindowCall.Aggregate aggregate && readsAllOnce(aggregate))) {
                return plan;
            }
            calls.add(aggregate.call());
        }
        LogicalPlan input = window.input();
        List<Expression> keys = Expressions.map(window.partition(), Plans.columns(input)::get);
        if (!keys.isEmpty() && !hasLargeGroups(new LogicalPlan.Aggregate(input, keys, List.of()))) {
            return plan;
        }
        LogicalPlan rows = InlineShared.isScan(input) ? input : LogicalPlan.Shared.of(new SharedPlan("input", input));
        LogicalPlan groups = new PruneColumns(false).apply(new LogicalPlan.Aggregate(rows, keys, calls));
        // This kind of join keeps the order of the rows.
        LogicalPlan joined = new LogicalPlan.Join(
                JoinKind.SINGLE, rows, groups, Plans.sameValues(keys, Plans.columnsFor(keys, 0)), List.of());
        return Plans.without(joined, Trees.width(input), keys.size());
    }

    private static boolean readsAllOnce(WindowCall.Aggregate aggregate) {
        return aggregate.distinct().isEmpty()
                && !aggregate.call().showsInputOrder()
                && (aggregate.frame().equals(WindowFrame.DEFAULT)
                        || aggregate.frame().equals(MergeWindows.WHOLE_PARTITION));
    }

    private static boolean hasLargeGroups(LogicalPlan.Aggregate groups) {
        Estimator estimator = new Estimator();
        return estimator.rows(groups) * LEAST_ROWS_PER_PARTITION <= estimator.rows(groups.input());
    }
}

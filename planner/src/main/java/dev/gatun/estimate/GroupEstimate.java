package dev.gatun.estimate;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.aggregate.BasicAggregate;
import dev.gatun.plan.LogicalPlan;
import java.util.List;
import java.util.function.IntFunction;

/** Estimates an aggregation: how many groups it has, and the ranges of their results, by which HAVING is judged. */
final class GroupEstimate {
    private GroupEstimate() {}

    static Estimate of(LogicalPlan.Aggregate aggregate, Estimate input) {
        List<ColumnEstimate> keys = aggregate.keys().stream().map(input::of).toList();
        double groups = input.combinations(keys);
        ColumnEstimate.Home home = new ColumnEstimate.Home(groups);
        IntFunction<ColumnEstimate> columns = column -> column < keys.size()
                ? keys.get(column)
                        .withNullShare(Math.min(
                                keys.get(column).nullShare(),
                                1 / keys.get(column).distinct()))
                : result(aggregate.calls().get(column - keys.size()), input, home);
        return new Estimate(groups, false, keys.size() + aggregate.calls().size(), columns, null);
    }

    /** Groups are taken to have from one row to twice the mean. */
    private static ColumnEstimate result(AggregateCall call, Estimate input, ColumnEstimate.Home home) {
        double largest = 2 * input.rows() / home.rows - 1;
        if (!(call.function() instanceof BasicAggregate)) {
            return ColumnEstimate.of(home.rows, home);
        }
        if (BasicAggregate.isCount(call.function())) {
            return ColumnEstimate.of(Math.min(largest, home.rows), home).withRange(1, largest, true);
        }
        ColumnEstimate values = input.of(call.arguments().getFirst());
        if (call.function() != BasicAggregate.SUM) {
            return values.withValues(Math.min(values.distinct(), home.rows), values.domain())
                    .withRange(values.min(), values.max(), true);
        }
        double extreme = largest * (values.min() + values.max()) / 2;
        ColumnEstimate sums = ColumnEstimate.of(Math.min(values.distinct() * largest, home.rows), home);
        return Double.isFinite(extreme)
                ? sums.withRange(Math.min(values.min(), extreme), Math.max(values.max(), extreme), true)
                : sums;
    }
}

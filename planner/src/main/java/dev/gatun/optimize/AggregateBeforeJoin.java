package dev.gatun.optimize;

import dev.gatun.estimate.Estimator;
import dev.gatun.plan.LogicalPlan;
import java.util.List;

/**
 * Where only one side of a join is aggregated, groups that side first, by the columns that the join and the aggregate
 * above still need. That aggregate then adds up the partial results, so the answer never rests on an estimate. This is
 * the eager aggregation of Yan and Larson.
 */
final class AggregateBeforeJoin {
    private static final int LEAST_ROWS_PER_GROUP = 4;

    /** So few groups stay in cache, and cost less than the join's probes if they are as large as this. */
    private static final int CACHED_GROUPS = 30_000;

    private static final int LARGE_GROUP = 32;

    private final Estimator estimator = new Estimator();

    private AggregateBeforeJoin() {}

    static LogicalPlan apply(LogicalPlan plan) {
        return Trees.bottomUp(plan, new AggregateBeforeJoin()::rewrite);
    }

    @SuppressWarnings("ReferenceEquality")
    private LogicalPlan rewrite(LogicalPlan plan) {
        if (!(plan instanceof LogicalPlan.Aggregate given)) {
            return plan;
        }
        LogicalPlan.Aggregate aggregate = MergeAggregates.withoutAliases(given);
        if (aggregate.input() instanceof LogicalPlan.Join join) {
            for (boolean onRight : List.of(true, false)) {
                SplitAggregate split = SplitAggregate.of(aggregate, join, onRight);
                if (split != null && reduces(join, split.partial())) {
                    LogicalPlan groups = rewrite(split.partial());
                    // Groups that do not pay by themselves may open the way past the next join.
                    if (groups != split.partial() || pays(aggregate, split.partial())) {
                        return split.over(groups);
                    }
                }
            }
        }
        return plan;
    }

    /** The join must not be what thins the rows out. */
    private boolean reduces(LogicalPlan.Join join, LogicalPlan.Aggregate partial) {
        double rows = estimator.rows(partial.input());
        return !estimator.of(join).isStream()
                && estimator.rows(join) * 2 >= rows
                && estimator.rows(partial) * LEAST_ROWS_PER_GROUP <= rows;
    }

    /** The join must multiply the rows, or the groups must cost no more than those above it. */
    private boolean pays(LogicalPlan.Aggregate aggregate, LogicalPlan.Aggregate partial) {
        double rows = estimator.rows(partial.input());
        double groups = estimator.rows(partial);
        return estimator.rows(aggregate.input()) >= rows * 2
                || estimator.rows(aggregate) * 2 >= groups
                || (groups <= CACHED_GROUPS
                        && groups * LARGE_GROUP <= rows
                        && !aggregate.keys().isEmpty());
    }
}

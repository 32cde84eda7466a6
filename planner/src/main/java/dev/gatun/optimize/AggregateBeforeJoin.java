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

    private LogicalPlan rewrite(LogicalPlan plan) {
        if (!(plan instanceof LogicalPlan.Aggregate given)) {
            return plan;
        }
        LogicalPlan.Aggregate aggregate = MergeAggregates.withoutAliases(given);
        if (aggregate.input() instanceof LogicalPlan.Join join) {
            for (boolean onRight : List.of(true, false)) {
                SplitAggregate split = SplitAggregate.of(aggregate, join, onRight);
                if (split != null && pays(aggregate, split.partial())) {

                    return split.over(rewrite(split.partial()));
                }
            }
        }
        return plan;
    }

    /** The join must not be what thins the rows out, and the groups must cost less than what they spare. */
    private boolean pays(LogicalPlan.Aggregate aggregate, LogicalPlan.Aggregate partial) {
        double rows = estimator.rows(partial.input());
        double joined = estimator.rows(aggregate.input());
        if (estimator.of(aggregate.input()).isStream() || joined * 2 < rows) {
            return false;
        }
        double groups = estimator.rows(partial);
        return groups * LEAST_ROWS_PER_GROUP <= rows
                && (joined >= rows * 2
                        || estimator.rows(aggregate) * 2 >= groups
                        || (groups <= CACHED_GROUPS
                                && groups * LARGE_GROUP <= rows
                                && !aggregate.keys().isEmpty()));
    }
}

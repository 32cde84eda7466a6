package dev.gatun.optimize;

import dev.gatun.join.JoinKind;
import dev.gatun.plan.LogicalPlan;

/** Drops the check for a scalar subquery's second row if there can be none, and the padding if there is a first. */
final class SingleToLeft {
    private SingleToLeft() {}

    static LogicalPlan apply(LogicalPlan plan) {
        if (!(plan instanceof LogicalPlan.Join join)
                || (join.kind() != JoinKind.SINGLE && join.kind() != JoinKind.LEFT)) {
            return plan;
        }
        if (join.keys().isEmpty() && join.conditions().isEmpty() && Uniqueness.hasExactlyOneRow(join.right())) {
            return Trees.withKind(join, JoinKind.INNER);
        }
        return join.kind() == JoinKind.SINGLE && Uniqueness.matchesOnce(join)
                ? Trees.withKind(join, JoinKind.LEFT)
                : plan;
    }
}

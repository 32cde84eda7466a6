package dev.gatun.optimize;

import dev.gatun.expression.Expression;
import dev.gatun.plan.LogicalPlan;
import java.util.List;

/** Drops a DISTINCT under the right side of a join that asks only whether there is a match. */
final class DropDistinct {
    private DropDistinct() {}

    static LogicalPlan apply(LogicalPlan plan) {
        return Trees.topDown(plan, true, DropDistinct::step);
    }

    private static Trees.Step<Boolean, LogicalPlan> step(LogicalPlan plan, Boolean repeatsCount) {
        if (plan instanceof LogicalPlan.Join join) {
            return new Trees.Step<>(
                    join.inputs(), List.of(true, join.kind().givesRightColumns()), inputs -> Trees.over(join, inputs));
        }
        if (!repeatsCount && plan instanceof LogicalPlan.Aggregate aggregate && isDistinct(aggregate)) {
            return Trees.Step.through(
                    new LogicalPlan.Project(
                            aggregate.input(), aggregate.keys(), plan.schema().names()),
                    false);
        }
        boolean rowByRow = plan instanceof LogicalPlan.Filter
                || plan instanceof LogicalPlan.Project
                || plan instanceof LogicalPlan.Union;
        return Trees.Step.through(
                plan, repeatsCount || !rowByRow || Expressions.of(plan).stream().anyMatch(Expression::isVolatile));
    }

    private static boolean isDistinct(LogicalPlan.Aggregate aggregate) {
        return aggregate.calls().isEmpty()
                && !aggregate.keys().isEmpty()
                && aggregate.keys().stream().allMatch(Expressions::equalMeansSame);
    }
}

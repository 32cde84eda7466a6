package dev.gatun.optimize;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.plan.LogicalPlan;
import java.util.function.UnaryOperator;

/** Drops a sort whose order is lost in a join, an aggregate or another sort before a limit or the caller sees it. */
final class DropSorts {
    private DropSorts() {}

    static LogicalPlan apply(LogicalPlan plan) {
        return Trees.topDown(plan, true, DropSorts::step);
    }

    private static Trees.Step<Boolean, LogicalPlan> step(LogicalPlan plan, Boolean orderIsSeen) {
        return switch (plan) {
            case LogicalPlan.Sort sort ->
                orderIsSeen
                        ? Trees.Step.through(sort, false)
                        : Trees.Step.into(sort.input(), false, UnaryOperator.identity());
            case LogicalPlan.Aggregate aggregate ->
                Trees.Step.through(plan, aggregate.calls().stream().anyMatch(AggregateCall::showsInputOrder));
            case LogicalPlan.Join _, LogicalPlan.LimitPerKey _ -> Trees.Step.through(plan, false);
            case LogicalPlan.Window window ->
                Trees.Step.through(plan, window.order().isEmpty());
            case LogicalPlan.Limit _, LogicalPlan.Merge _ -> Trees.Step.through(plan, true);
            case LogicalPlan.Filter _,
                    LogicalPlan.Project _,
                    LogicalPlan.Unnest _,
                    LogicalPlan.Repeat _,
                    LogicalPlan.Recursive _,
                    LogicalPlan.Union _,
                    LogicalPlan.Leaf _ -> Trees.Step.through(plan, orderIsSeen);
        };
    }
}

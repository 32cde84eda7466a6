package dev.gatun.optimize;

import dev.gatun.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Applies the rules in turn. */
public final class Optimizer {
    private static final List<UnaryOperator<LogicalPlan>> NODE_RULES =
            List.of(FoldConstants::apply, SimplifyFilter::apply, PlaceLimit::apply);

    private Optimizer() {}

    public static LogicalPlan optimize(LogicalPlan plan) {
        return PruneColumns.apply(rewrite(plan));
    }

    private static LogicalPlan rewrite(LogicalPlan plan) {
        List<LogicalPlan> inputs = new ArrayList<>();
        for (LogicalPlan input : plan.inputs()) {
            inputs.add(rewrite(input));
        }
        LogicalPlan node = plan.withInputs(inputs);
        for (UnaryOperator<LogicalPlan> rule : NODE_RULES) {
            node = rule.apply(node);
        }
        return node;
    }
}

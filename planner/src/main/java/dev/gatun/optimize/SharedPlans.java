package dev.gatun.optimize;

import static java.util.Objects.requireNonNull;

import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Readers;
import dev.gatun.plan.SharedPlan;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;

/** Rewrites a plan and the shared plans that it reads, each of those once. */
final class SharedPlans {
    private SharedPlans() {}

    /**
     * Rewrites each tree, those that it reads first.
     *
     * @param inlines whether a shared plan's readers get its rewritten tree itself
     */
    static LogicalPlan rewrite(
            LogicalPlan root, UnaryOperator<LogicalPlan> rule, BiPredicate<SharedPlan, LogicalPlan> inlines) {
        Map<SharedPlan, LogicalPlan> rewritten = new HashMap<>();
        UnaryOperator<LogicalPlan> link = node -> {
            if (!(node instanceof LogicalPlan.Shared reader)) {
                return node;
            }
            return Trees.select(requireNonNull(rewritten.get(reader.shared())), reader.columns());
        };
        for (SharedPlan shared : Readers.readersFirst(root).reversed()) {
            LogicalPlan tree = rule.apply(Trees.bottomUp(shared.plan(), link));
            rewritten.put(
                    shared,
                    inlines.test(shared, tree) ? tree : LogicalPlan.Shared.of(new SharedPlan(shared.name(), tree)));
        }
        return rule.apply(rewritten.isEmpty() ? root : Trees.bottomUp(root, link));
    }
}

package dev.gatun.optimize;

import dev.gatun.expression.Expression;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Readers;
import dev.gatun.plan.SharedPlan;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Puts a shared plan in the place of its only reader, or of every reader if it does no more than scan a table. */
final class InlineShared {
    private InlineShared() {}

    static LogicalPlan apply(LogicalPlan root) {
        Map<SharedPlan, Integer> readers = Readers.countReaders(root);
        if (readers.isEmpty()) {
            return root;
        }
        return SharedPlans.rewrite(
                root, UnaryOperator.identity(), (shared, tree) -> readers.getOrDefault(shared, 0) == 1 || isScan(tree));
    }

    static boolean isScan(LogicalPlan tree) {
        LogicalPlan node = tree;
        while (node instanceof LogicalPlan.Project project
                && project.expressions().stream().allMatch(Expression.Leaf.class::isInstance)) {
            node = project.input();
        }
        // A source without statistics may be a stream, which can be read only once.
        return node instanceof LogicalPlan.Scan scan
                && scan.table().statistics().isPresent();
    }
}

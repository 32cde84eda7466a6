package dev.gatun.optimize;

import dev.gatun.expression.Expression;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Plans;
import dev.gatun.plan.Readers;
import dev.gatun.plan.SharedPlan;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Computes once an aggregate that the query spells out several times, as by naming a view twice. Each aggregate
 * becomes a shared plan, equal ones the same one, and {@link InlineShared} then undoes those that have one reader.
 */
final class ShareAggregates {
    private final Map<LogicalPlan, SharedPlan> known = new HashMap<>();
    private boolean repeats;

    private ShareAggregates() {}

    static LogicalPlan apply(LogicalPlan root) {
        if (!mayRepeat(root)) {
            return root;
        }
        ShareAggregates rule = new ShareAggregates();
        LogicalPlan shared = SharedPlans.rewrite(root, tree -> Trees.bottomUp(tree, rule::share), (_, _) -> false);
        return rule.repeats ? InlineShared.apply(shared) : root;
    }

    /** Spares most queries the hashing of their whole plan. */
    private static boolean mayRepeat(LogicalPlan root) {
        List<LogicalPlan> nodes = Plans.nodes(root);
        Readers.readersFirst(root).forEach(shared -> nodes.addAll(Plans.nodes(shared.plan())));
        Set<List<?>> seen = new HashSet<>();
        return nodes.stream()
                .anyMatch(node -> node instanceof LogicalPlan.Aggregate aggregate
                        && !seen.add(List.of(aggregate.keys(), aggregate.calls())));
    }

    private LogicalPlan share(LogicalPlan node) {
        if (!(node instanceof LogicalPlan.Aggregate) || isVolatile(node)) {
            return node;
        }
        repeats |= known.containsKey(node);
        return LogicalPlan.Shared.of(known.computeIfAbsent(node, _ -> new SharedPlan("aggregate", node)));
    }

    private static boolean isVolatile(LogicalPlan tree) {
        return Plans.nodes(tree).stream()
                .flatMap(node -> Expressions.of(node).stream())
                .anyMatch(Expression::isVolatile);
    }
}

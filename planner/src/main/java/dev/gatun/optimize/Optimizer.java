package dev.gatun.optimize;

import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Plans;
import java.util.EnumSet;
import java.util.Set;

/** Applies the rules in turn. */
public final class Optimizer {
    private static final Set<Rule> ALL = EnumSet.allOf(Rule.class);

    private final Set<Rule> enabled;

    private Optimizer(Set<Rule> enabled) {
        this.enabled = enabled;
    }

    public static LogicalPlan optimize(LogicalPlan plan) {
        return optimize(plan, ALL);
    }

    /** With only some of the rules, to test them. Shared plans are narrowed to their readers in any case. */
    public static LogicalPlan optimize(LogicalPlan plan, Set<Rule> rules) {
        Optimizer optimizer = new Optimizer(rules);
        LogicalPlan inlined = optimizer.run(plan, Rule.INLINE_SHARED, Rule.SHARE_AGGREGATES);
        return Trees.named(
                NarrowShared.apply(inlined, optimizer::narrow, optimizer::finish),
                plan.schema().names());
    }

    private LogicalPlan narrow(LogicalPlan tree) {
        // A window that nothing reads would stop filters.
        LogicalPlan plan = has(tree, LogicalPlan.Window.class) ? run(tree, Rule.PRUNE_COLUMNS) : tree;
        plan = pushDown(run(plan, Rule.SIMPLIFY_EXPRESSIONS, Rule.DROP_SORTS));
        if (has(plan, LogicalPlan.Join.class)) {
            // The keys, semi joins and placed filters of the first round let a second infer more.
            plan = run(pushDown(plan), Rule.DROP_DISTINCT);
        }
        return run(plan, Rule.MERGE_AGGREGATES, Rule.PLACE_LIMITS, Rule.PRUNE_COLUMNS, Rule.MERGE_WINDOWS);
    }

    private LogicalPlan pushDown(LogicalPlan tree) {
        return run(tree, Rule.SINGLE_TO_LEFT, Rule.OUTER_TO_INNER, Rule.PUSH_FILTERS, Rule.COLLAPSE_EMPTY);
    }

    @SuppressWarnings("ReferenceEquality")
    private LogicalPlan finish(LogicalPlan tree) {
        LogicalPlan plan = run(tree, Rule.ARRANGE_CONDITIONS);
        if (has(plan, LogicalPlan.Join.class)) {
            LogicalPlan ordered = run(plan, Rule.ORDER_JOINS);
            LogicalPlan grouped = run(ordered, Rule.AGGREGATE_BEFORE_JOIN);
            // A side that is now grouped is smaller, and may be the one to build.
            plan = run(grouped == ordered ? ordered : run(grouped, Rule.ORDER_JOINS), Rule.TRIM_BUILDS);
        }
        return run(plan, Rule.MERGE_PROJECTIONS, Rule.SHARE_EXPRESSIONS, Rule.WINDOW_TO_JOIN);
    }

    private LogicalPlan run(LogicalPlan tree, Rule... rules) {
        LogicalPlan plan = tree;
        for (Rule rule : rules) {
            plan = enabled.contains(rule) ? rule.apply(plan) : plan;
        }
        return plan;
    }

    private static boolean has(LogicalPlan tree, Class<? extends LogicalPlan> node) {
        return Plans.nodes(tree).stream().anyMatch(node::isInstance);
    }
}

package dev.gatun.optimize;

import dev.gatun.plan.LogicalPlan;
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
        LogicalPlan plan = pushDown(run(tree, Rule.SIMPLIFY_EXPRESSIONS, Rule.DROP_SORTS));
        if (hasJoin(plan)) {
            // The keys, semi joins and placed filters of the first round let a second infer more.
            plan = run(pushDown(plan), Rule.DROP_DISTINCT);
        }
        return run(plan, Rule.MERGE_AGGREGATES, Rule.PLACE_LIMITS, Rule.PRUNE_COLUMNS, Rule.MERGE_WINDOWS);
    }

    private LogicalPlan pushDown(LogicalPlan tree) {
        return run(tree, Rule.SINGLE_TO_LEFT, Rule.OUTER_TO_INNER, Rule.PUSH_FILTERS, Rule.COLLAPSE_EMPTY);
    }

    private LogicalPlan finish(LogicalPlan tree) {
        LogicalPlan plan = run(tree, Rule.ARRANGE_CONDITIONS);
        if (hasJoin(plan)) {
            plan = run(plan, Rule.AGGREGATE_BEFORE_JOIN, Rule.ORDER_JOINS, Rule.TRIM_BUILDS);
        }
        return run(plan, Rule.MERGE_PROJECTIONS, Rule.SHARE_EXPRESSIONS);
    }

    private LogicalPlan run(LogicalPlan tree, Rule... rules) {
        LogicalPlan plan = tree;
        for (Rule rule : rules) {
            plan = enabled.contains(rule) ? rule.apply(plan) : plan;
        }
        return plan;
    }

    private static boolean hasJoin(LogicalPlan tree) {
        return Trees.nodes(tree).stream().anyMatch(LogicalPlan.Join.class::isInstance);
    }
}

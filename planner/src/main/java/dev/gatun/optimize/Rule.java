package dev.gatun.optimize;

import dev.gatun.optimize.scalar.Simplifier;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.reorder.JoinOrder;
import java.util.function.UnaryOperator;

/** The optimizer's rules. Each keeps a plan's rows and column types by itself, so any of them can be left out. */
public enum Rule {
    INLINE_SHARED(InlineShared::apply),
    SHARE_AGGREGATES(ShareAggregates::apply),
    SIMPLIFY_EXPRESSIONS(onEachNode(node -> Expressions.replace(node, Simplifier::simplify))),
    DROP_SORTS(DropSorts::apply),
    SINGLE_TO_LEFT(onEachNode(SingleToLeft::apply)),
    OUTER_TO_INNER(OuterToInner::apply),
    PUSH_FILTERS(PushFilters::apply),
    COLLAPSE_EMPTY(onEachNode(CollapseEmpty::apply)),
    DROP_DISTINCT(DropDistinct::apply),
    MERGE_AGGREGATES(onEachNode(MergeAggregates::apply)),
    PLACE_LIMITS(PlaceLimit::apply),
    MERGE_WINDOWS(onEachNode(MergeWindows::apply)),
    PRUNE_COLUMNS(new PruneColumns(false)::apply),
    ARRANGE_CONDITIONS(onEachNode(ArrangeConditions::apply)),
    ORDER_JOINS(JoinOrder::apply),
    AGGREGATE_BEFORE_JOIN(AggregateBeforeJoin::apply),

    TRIM_BUILDS(new PruneColumns(true)::apply),
    MERGE_PROJECTIONS(onEachNode(MergeProjections::apply)),
    SHARE_EXPRESSIONS(onEachNode(ShareExpressions::apply)),
    WINDOW_TO_JOIN(onEachNode(WindowToJoin::apply));

    @SuppressWarnings("ImmutableEnumChecker")
    private final UnaryOperator<LogicalPlan> rewrite;

    Rule(UnaryOperator<LogicalPlan> rewrite) {
        this.rewrite = rewrite;
    }

    LogicalPlan apply(LogicalPlan plan) {
        return rewrite.apply(plan);
    }

    private static UnaryOperator<LogicalPlan> onEachNode(UnaryOperator<LogicalPlan> rule) {
        return plan -> Trees.bottomUp(plan, rule);
    }
}

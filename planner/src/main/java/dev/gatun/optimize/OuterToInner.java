package dev.gatun.optimize;

import dev.gatun.expression.Expression;
import dev.gatun.join.JoinKey;
import dev.gatun.join.JoinKind;
import dev.gatun.optimize.scalar.Columns;
import dev.gatun.optimize.scalar.NullRejection;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Plans;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Stops a join from padding rows with nulls that something above would drop. A walk carries sets of columns: a row in
 * which all of one set are null has no effect on the result.
 */
final class OuterToInner {
    private static final Set<JoinKind> OUTER = EnumSet.of(JoinKind.LEFT, JoinKind.RIGHT, JoinKind.FULL);

    /** A projection can multiply the sets, and a chain of them would do so at each step. */
    private static final int MOST_SETS = 1024;

    private OuterToInner() {}

    static LogicalPlan apply(LogicalPlan plan) {
        for (LogicalPlan node : Plans.nodes(plan)) {
            if (node instanceof LogicalPlan.Join join && OUTER.contains(join.kind())) {
                return Trees.topDown(plan, Set.<BitSet>of(), OuterToInner::step);
            }
        }
        return plan;
    }

    /** The sets of a pair's columns that rule out a match when null. */
    static Set<BitSet> neverMatching(LogicalPlan.Join join, int leftWidth) {
        Set<BitSet> sets = new HashSet<>();
        for (JoinKey key : join.keys()) {
            if (key.nulls() == JoinKey.Nulls.DIFFER) {
                sets.addAll(NullRejection.nulling(key.left()));
                sets.addAll(NullRejection.nulling(Columns.shift(key.right(), leftWidth)));
            }
        }
        join.conditions().forEach(condition -> sets.addAll(NullRejection.rejectedBy(condition)));
        return sets;
    }

    private static Trees.Step<Set<BitSet>, LogicalPlan> step(LogicalPlan plan, Set<BitSet> rejected) {
        return switch (plan) {
            case LogicalPlan.Filter filter -> {
                Set<BitSet> more = new HashSet<>(rejected);
                more.addAll(NullRejection.rejectedBy(filter.condition()));
                yield Trees.Step.through(plan, more);
            }
            case LogicalPlan.Project project -> Trees.Step.through(plan, below(rejected, project.expressions()));
            case LogicalPlan.Aggregate aggregate -> Trees.Step.through(plan, below(rejected, aggregate.keys()));
            case LogicalPlan.Join join -> step(join, rejected);
            case LogicalPlan.Sort _, LogicalPlan.Union _, LogicalPlan.Merge _ -> Trees.Step.through(plan, rejected);
            case LogicalPlan.Limit _,
                    LogicalPlan.LimitPerKey _,
                    LogicalPlan.Window _,
                    LogicalPlan.Unnest _,
                    LogicalPlan.Repeat _,
                    LogicalPlan.Recursive _,
                    LogicalPlan.Leaf _ -> Trees.Step.through(plan, Set.of());
        };
    }

    private static Trees.Step<Set<BitSet>, LogicalPlan> step(LogicalPlan.Join join, Set<BitSet> rejected) {
        int leftWidth = Trees.width(join.left());
        JoinKind kind = join.kind();
        int firstRight = kind.givesLeftColumns() ? leftWidth : 0;
        Set<BitSet> left = within(rejected, 0, firstRight);
        // A second match of a scalar subquery is an error, whatever becomes of the row.
        boolean reachesRight = kind.givesRightColumns() && kind != JoinKind.SINGLE;
        Set<BitSet> right = within(reachesRight ? rejected : Set.of(), firstRight, Integer.MAX_VALUE);
        if (OUTER.contains(kind)) {
            kind = keeping(kind.keepsUnmatchedLeft() && right.isEmpty(), kind.keepsUnmatchedRight() && left.isEmpty());
        }
        Set<BitSet> unmatched = neverMatching(join, leftWidth);
        if (!kind.keepsUnmatchedLeft()) {
            left.addAll(within(unmatched, 0, leftWidth));
        }
        if (!kind.keepsUnmatchedRight()) {
            right.addAll(within(unmatched, leftWidth, Integer.MAX_VALUE));
        }
        return new Trees.Step<>(join.inputs(), List.of(left, right), Trees.withKind(join, kind)::withInputs);
    }

    private static JoinKind keeping(boolean unmatchedLeft, boolean unmatchedRight) {
        if (unmatchedLeft) {
            return unmatchedRight ? JoinKind.FULL : JoinKind.LEFT;
        }
        return unmatchedRight ? JoinKind.RIGHT : JoinKind.INNER;
    }

    private static Set<BitSet> within(Set<BitSet> sets, int first, int end) {
        Set<BitSet> found = new HashSet<>();
        for (BitSet set : sets) {
            if (!set.isEmpty() && Columns.areWithin(set, first, end)) {
                found.add(Columns.from(set, first));
            }
        }
        return found;
    }

    /** @param definitions of the node's first columns */
    private static Set<BitSet> below(Set<BitSet> sets, List<Expression> definitions) {
        Set<BitSet> found = new HashSet<>();
        for (BitSet set : within(sets, 0, definitions.size())) {
            if (found.size() < MOST_SETS) {
                found.addAll(NullRejection.nulling(
                        set.stream().mapToObj(definitions::get).toList()));
            }
        }
        return found;
    }
}

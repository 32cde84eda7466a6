package dev.gatun.lower;

import dev.gatun.join.JoinKind;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.WorkingTable;
import dev.gatun.recursion.WorkingRows;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The recursion whose step is being lowered. What does not read its working table is computed outside it, once. */
final class Loop {
    final Lowering outside;
    final WorkingTable table;
    final WorkingRows rows = new WorkingRows();
    final List<Pipeline<?>> invariants = new ArrayList<>();
    private final Predicate<LogicalPlan> varies;

    Loop(Lowering outside, WorkingTable table) {
        this.outside = outside;
        this.table = table;
        this.varies = table.readers();
    }

    boolean isInvariant(LogicalPlan plan) {
        return !varies.test(plan);
    }

    /** A join that marks its right rows needs new marks in each round. */
    boolean buildsOnce(LogicalPlan.Join join) {
        return isInvariant(join.right()) && !join.kind().keepsUnmatchedRight() && join.kind() != JoinKind.RIGHT_SEMI;
    }

    /** Whether the working rows reach the top of {@code step} in one pipeline, which keeps nothing between batches. */
    boolean streams(LogicalPlan step) {
        LogicalPlan node = step;
        while (node instanceof LogicalPlan.Filter
                || node instanceof LogicalPlan.Project
                || node instanceof LogicalPlan.Unnest
                || (node instanceof LogicalPlan.Join join && buildsOnce(join))) {
            node = node.inputs().getFirst();
        }
        return node instanceof LogicalPlan.Scan && !isInvariant(node);
    }
}

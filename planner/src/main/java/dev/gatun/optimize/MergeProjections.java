package dev.gatun.optimize;

import dev.gatun.expression.Expression;
import dev.gatun.optimize.scalar.Columns;
import dev.gatun.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;

/** Makes one projection of two that are stacked, unless something would then be computed twice. */
final class MergeProjections {
    private MergeProjections() {}

    static LogicalPlan apply(LogicalPlan plan) {
        if (!(plan instanceof LogicalPlan.Project outer && outer.input() instanceof LogicalPlan.Project inner)) {
            return plan;
        }
        BitSet read = new BitSet();
        Predicate<Expression> repeatsWork = node -> {
            if (!(node instanceof Expression.Input input)) {
                return false;
            }
            boolean again = read.get(input.column());
            read.set(input.column());
            return again && !(inner.expressions().get(input.column()) instanceof Expression.Leaf);
        };
        List<Expression> merged = new ArrayList<>();
        for (Expression expression : outer.expressions()) {
            Expression inlined =
                    expression.anyMatch(repeatsWork) ? null : Columns.inline(expression, inner.expressions());
            if (inlined == null) {
                return plan;
            }
            merged.add(inlined);
        }
        return new LogicalPlan.Project(inner.input(), merged, outer.names());
    }
}

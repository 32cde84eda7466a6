package dev.gatun.lower;

import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.join.JoinBound;
import dev.gatun.join.JoinKey;
import dev.gatun.optimize.scalar.Columns;
import dev.gatun.optimize.scalar.Conditions;
import dev.gatun.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the inequalities among a join's conditions that it can search by. */
final class JoinBounds {
    private JoinBounds() {}

    /**
     * A bound's operands are computed for every row. As with a key, one that can fail is taken only where the
     * alternative is a cross product, and only if no other condition guards it.
     */
    static List<JoinBound> of(LogicalPlan.Join join) {
        List<JoinBound> bounds = new ArrayList<>();
        boolean mayFail = join.keys().isEmpty();
        for (Expression condition : Conditions.conjuncts(join.conditions())) {
            JoinBound bound = of(condition, join.left().schema().size());
            mayFail &= bound != null;
            if (bound != null && !condition.isVolatile() && (mayFail || !condition.canFail())) {
                bounds.add(bound);
            }
        }
        boolean searchable = join.keys().stream().allMatch(key -> key.nulls() == JoinKey.Nulls.DIFFER)
                && bounds.stream().anyMatch(bound -> !bound.nullRightPasses());
        return searchable ? bounds : List.of();
    }

    /** Of {@code a < b}, or of {@code a < b OR b IS NULL}. */
    private static @Nullable JoinBound of(Expression condition, int leftWidth) {
        List<Expression> terms = condition instanceof Expression.Or or ? or.children() : List.of(condition);
        for (Expression term : terms) {
            if (term instanceof Expression.Compare(Comparison comparison, Expression first, Expression second)
                    && comparison != Comparison.EQUAL
                    && comparison != Comparison.NOT_EQUAL) {
                boolean rightFirst = Columns.of(first).nextSetBit(0) >= leftWidth;
                Expression right = rightFirst ? first : second;
                Expression left = rightFirst ? second : first;
                boolean nullLeft = terms.contains(new Expression.IsNull(left));
                boolean nullRight = terms.contains(new Expression.IsNull(right));
                if (Columns.of(right).nextSetBit(0) >= leftWidth
                        && !Columns.of(left).isEmpty()
                        && Columns.of(left).length() <= leftWidth
                        && terms.size() == 1 + (nullLeft ? 1 : 0) + (nullRight ? 1 : 0)) {
                    return new JoinBound(
                            Columns.shift(right, -leftWidth),
                            rightFirst ? comparison : comparison.mirrored(),
                            left,
                            nullLeft,
                            nullRight);
                }
            }
        }
        return null;
    }
}

package dev.gatun.lower;

import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.join.JoinKey;
import dev.gatun.join.index.JoinBound;
import dev.gatun.optimize.scalar.Columns;
import dev.gatun.optimize.scalar.Conditions;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.type.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the inequalities among a join's conditions that it can search by. */
final class JoinBounds {
    private JoinBounds() {}

    /**
     * The most telling first. A bound's operands are computed for every row. As with a key, one may raise an error only
     * where the alternative is a cross product, and only if no other condition guards it.
     */
    static List<JoinBound> of(LogicalPlan.Join join) {
        List<JoinBound> bounds = new ArrayList<>();
        boolean mayFail = join.keys().isEmpty();
        for (Expression condition : Conditions.conjuncts(join.conditions())) {
            Expression tested = condition instanceof Expression.Tentative copy ? copy.condition() : condition;
            JoinBound bound = of(tested, join.left().schema().size());
            mayFail &= bound != null && !(condition instanceof Expression.Tentative);
            if (bound != null && !condition.isVolatile()) {
                bounds.add(mayFail ? bound : withoutErrors(bound));
            }
        }
        boolean searchable = join.keys().stream().allMatch(key -> key.nulls() != JoinKey.Nulls.UNKNOWN)
                && bounds.stream().anyMatch(JoinBound::canSort);
        Comparator<JoinBound> order = Comparator.comparing(
                        (JoinBound bound) -> !isOpposed(bound, bounds, JoinBound::right))
                .thenComparing(bound -> !isOpposed(bound, bounds, JoinBound::left))
                .thenComparing(JoinBound::nullRightPasses);
        return searchable ? bounds.stream().sorted(order).toList() : List.of();
    }

    /** Whether another bound limits this one's operand from the other side. */
    private static boolean isOpposed(JoinBound bound, List<JoinBound> all, Function<JoinBound, Expression> operand) {
        return all.stream()
                .anyMatch(other -> other.keepsLeast() != bound.keepsLeast()
                        && operand.apply(other).equals(operand.apply(bound)));
    }

    /** Where an operand fails it is null and rules nothing out, so that the condition itself decides. */
    private static JoinBound withoutErrors(JoinBound bound) {
        return new JoinBound(
                orNull(bound.right()),
                bound.comparison(),
                orNull(bound.left()),
                bound.nullLeftPasses() || bound.left().canFail(),
                bound.nullRightPasses() || bound.right().canFail());
    }

    private static Expression orNull(Expression value) {
        Expression nullOrFails = new Expression.Tentative(new Expression.IsNull(value));
        Expression nothing = new Expression.Literal(new Value.Null(value.type()));
        return value.canFail() ? new Expression.Case(List.of(nullOrFails), List.of(nothing), value) : value;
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

package dev.gatun.optimize;

import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.join.JoinKind;
import dev.gatun.optimize.scalar.CheapFirst;
import dev.gatun.optimize.scalar.Conditions;
import dev.gatun.optimize.scalar.JoinRanges;
import dev.gatun.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;

/** Puts the conditions of a filter or join, once they have found their place, in the form that runs fastest. */
final class ArrangeConditions {
    private ArrangeConditions() {}

    static LogicalPlan apply(LogicalPlan plan) {
        if (plan instanceof LogicalPlan.Filter filter) {
            List<Expression> conditions = Conditions.conjuncts(filter.condition());
            return Trees.filter(withoutCopies(filter.input(), conditions), arrange(without(conditions, conditions)));
        }
        return plan instanceof LogicalPlan.Join join ? withConditions(join, arrange(join.conditions())) : plan;
    }

    private static List<Expression> arrange(List<Expression> conditions) {
        return conditions.size() < 2 ? conditions : CheapFirst.apply(JoinRanges.apply(conditions));
    }

    /** A tentative copy right before its original saves nothing, unless it is an end of a range to search for. */
    private static LogicalPlan withoutCopies(LogicalPlan input, List<Expression> originals) {
        if (!(input instanceof LogicalPlan.Join join && join.kind() == JoinKind.INNER)) {
            return input;
        }
        boolean hasRange = join.conditions().stream()
                        .filter(ArrangeConditions::isInequality)
                        .count()
                > 1;
        List<Expression> enough = originals.stream()
                .filter(original -> !hasRange || !isInequality(original))
                .toList();
        return withConditions(join, without(join.conditions(), enough));
    }

    private static boolean isInequality(Expression condition) {
        return condition instanceof Expression.Tentative copy
                ? isInequality(copy.condition())
                : condition instanceof Expression.Compare compare
                        && compare.comparison() != Comparison.EQUAL
                        && compare.comparison() != Comparison.NOT_EQUAL;
    }

    private static List<Expression> without(List<Expression> conditions, List<Expression> originals) {
        List<Expression> needed = new ArrayList<>(conditions);
        if (conditions.stream().anyMatch(Expression.Tentative.class::isInstance)) {
            needed.removeAll(new HashSet<>(Expressions.map(originals, Expression.Tentative::new)));
        }
        return needed;
    }

    private static LogicalPlan withConditions(LogicalPlan.Join join, List<Expression> conditions) {
        return new LogicalPlan.Join(join.kind(), join.left(), join.right(), join.keys(), conditions);
    }
}

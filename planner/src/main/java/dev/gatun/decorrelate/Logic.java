package dev.gatun.decorrelate;

import dev.gatun.expression.Expression;
import dev.gatun.function.Constants;
import dev.gatun.optimize.scalar.Conditions;
import dev.gatun.plan.LogicalPlan;
import java.util.List;

/** Builds the conditions and choices that joins for subqueries need. */
final class Logic {
    private Logic() {}

    static Expression and(List<Expression> terms) {
        return terms.isEmpty() ? Conditions.TRUE : terms.size() == 1 ? terms.getFirst() : new Expression.And(terms);
    }

    static LogicalPlan filter(LogicalPlan input, List<Expression> conditions) {
        return conditions.isEmpty() ? input : new LogicalPlan.Filter(input, and(conditions));
    }

    static Expression isTrue(Expression condition) {
        return new Expression.Coalesce(List.of(condition, Conditions.FALSE));
    }

    static Expression isNotTrue(Expression condition) {
        return new Expression.Not(isTrue(condition));
    }

    static Expression isNotFalse(Expression condition) {
        return new Expression.Coalesce(List.of(condition, Conditions.TRUE));
    }

    static Expression anyNull(List<Expression> values) {
        List<Expression> tests =
                values.stream().<Expression>map(Expression.IsNull::new).toList();
        return tests.size() == 1 ? tests.getFirst() : new Expression.Or(tests);
    }

    /** The value where the condition holds, and null elsewhere. */
    static Expression onlyIf(Expression condition, Expression value) {
        return new Expression.Case(List.of(condition), List.of(value), Constants.nullOf(value.type()));
    }
}

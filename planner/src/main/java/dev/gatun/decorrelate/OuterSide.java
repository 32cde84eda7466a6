package dev.gatun.decorrelate;

import dev.gatun.expression.Expression;
import dev.gatun.join.JoinKey;
import dev.gatun.join.JoinKind;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Plans;
import dev.gatun.syntax.Limits;
import dev.gatun.type.PrimitiveType;
import java.util.List;

/** The rows of a query as the joins for its subqueries pile up on them. Each only adds columns at the end. */
final class OuterSide {
    private LogicalPlan plan;
    private int width = -1;
    private int steps;

    OuterSide(LogicalPlan plan) {
        this.plan = plan;
    }

    LogicalPlan plan() {
        return plan;
    }

    int width() {
        if (width < 0) {
            width = plan.schema().size();
        }
        return width;
    }

    void filter(Expression condition) {
        grow(new LogicalPlan.Filter(plan, condition), 0);
    }

    /** Computes values into columns, and gives those. */
    List<Expression> compute(List<Expression> values) {
        List<Expression> columns = Plans.columnsFor(values, width());
        grow(Plans.append(plan, values), values.size());
        return columns;
    }

    void join(JoinKind kind, LogicalPlan right, List<JoinKey> keys, List<Expression> conditions) {
        grow(
                new LogicalPlan.Join(kind, plan, right, keys, conditions),
                kind == JoinKind.MARK ? 1 : right.schema().size());
    }

    /** The last column, which is a BOOLEAN. */
    Expression mark() {
        return new Expression.Input(width() - 1, PrimitiveType.BOOLEAN);
    }

    private void grow(LogicalPlan next, int addedColumns) {
        if (++steps > Limits.PLAN_DEPTH) {
            throw Limits.planTooDeep(Limits.PLAN_DEPTH);
        }
        width = width() + addedColumns;
        plan = next;
    }
}

package dev.gatun.decorrelate;

import dev.gatun.expression.Expression;
import dev.gatun.optimize.scalar.Columns;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Plans;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A subquery as a plan without its variables, and expressions over that plan and the variables. Its rows are the
 * {@code outputs} of the plan's rows that pass the {@code conditions}, each of which guards those after it.
 *
 * @param having not null if the subquery aggregates all its rows into one. At most one row then passes the conditions,
 *     a row of nulls stands in if none does, and the subquery has that row if these are true of it
 */
record Flat(
        LogicalPlan plan,
        List<Expression> conditions,
        List<Expression> outputs,
        @Nullable List<Expression> having) {
    Flat(LogicalPlan plan, List<Expression> conditions, List<Expression> outputs) {
        this(plan, conditions, outputs, null);
    }

    static Flat of(LogicalPlan uncorrelated) {
        return new Flat(uncorrelated, List.of(), Plans.columns(uncorrelated));
    }

    /** Whether it may be written out at each use. */
    static boolean isRepeatable(Expression expression) {
        return Columns.isSmall(expression) && !expression.isVolatile();
    }

    /** An expression over the subquery's columns, as one over the plan's. */
    Expression inline(Expression expression) {
        return Variables.substitute(expression, outputs);
    }

    List<Expression> inline(List<Expression> expressions) {
        return expressions.stream().map(this::inline).toList();
    }
}

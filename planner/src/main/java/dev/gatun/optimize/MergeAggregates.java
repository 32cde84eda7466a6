package dev.gatun.optimize;

import static java.util.Objects.requireNonNull;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.expression.Expression;
import dev.gatun.optimize.scalar.Columns;
import dev.gatun.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Computes a repeated key or aggregate once, and does not group by constants. */
final class MergeAggregates {
    private MergeAggregates() {}

    static LogicalPlan apply(LogicalPlan plan) {
        if (!(plan instanceof LogicalPlan.Aggregate given)) {
            return plan;
        }
        LogicalPlan.Aggregate aggregate = withoutAliases(given);
        // Without any key there would be a row even for no input.
        boolean dropsConstants = !aggregate.keys().stream().allMatch(Expression.Literal.class::isInstance);
        Map<Object, Expression> known = new HashMap<>();
        List<Expression> keys = new ArrayList<>();
        List<AggregateCall> calls = new ArrayList<>();
        List<Expression> columns = new ArrayList<>();
        for (Expression key : aggregate.keys()) {
            Expression column = dropsConstants && key instanceof Expression.Literal ? key : known.get(key);
            if (column == null || key.isVolatile()) {
                column = new Expression.Input(keys.size(), key.type());
                known.put(key, column);
                keys.add(key);
            }
            columns.add(column);
        }
        for (AggregateCall call : aggregate.calls()) {
            Expression column = known.get(call);
            if (column == null || call.isVolatile()) {
                column = new Expression.Input(keys.size() + calls.size(), call.type());
                known.put(call, column);
                calls.add(call);
            }
            columns.add(column);
        }
        return keys.size() + calls.size() == columns.size()
                ? aggregate
                : new LogicalPlan.Project(
                        new LogicalPlan.Aggregate(aggregate.input(), keys, calls),
                        columns,
                        plan.schema().names());
    }

    /** Reads past a projection that only renames columns and adds constants, since it hides what repeats. */
    static LogicalPlan.Aggregate withoutAliases(LogicalPlan.Aggregate aggregate) {
        if (aggregate.input() instanceof LogicalPlan.Project project
                && project.expressions().stream().allMatch(Expression.Leaf.class::isInstance)) {
            return (LogicalPlan.Aggregate) Expressions.replace(
                    aggregate.withInput(project.input()),
                    expression -> requireNonNull(Columns.inline(expression, project.expressions())));
        }
        return aggregate;
    }
}

package dev.gatun.optimize;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.expression.Expression;
import dev.gatun.plan.LogicalPlan;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;

/** Reading and replacing the expressions of one plan node. */
final class Expressions {
    private Expressions() {}

    static LogicalPlan replace(LogicalPlan plan, UnaryOperator<Expression> change) {
        return switch (plan) {
            case LogicalPlan.Filter filter -> new LogicalPlan.Filter(filter.input(), change.apply(filter.condition()));
            case LogicalPlan.Project project ->
                new LogicalPlan.Project(project.input(), map(project.expressions(), change), project.names());
            case LogicalPlan.Aggregate aggregate ->
                new LogicalPlan.Aggregate(
                        aggregate.input(),
                        map(aggregate.keys(), change),
                        aggregate.calls().stream()
                                .map(call -> call.argument() == null
                                        ? call
                                        : new AggregateCall(call.function(), change.apply(call.argument())))
                                .toList());
            case LogicalPlan.Join _, LogicalPlan.Union _, LogicalPlan.Leaf _, LogicalPlan.Sort _, LogicalPlan.Limit _, LogicalPlan.Merge _ -> plan;
        };
    }

    /** The columns of its input that the node's expressions read. */
    static BitSet columnsRead(LogicalPlan plan) {
        BitSet columns = new BitSet();
        LogicalPlan _ = replace(plan, expression -> {
            addColumns(expression, columns);
            return expression;
        });
        return columns;
    }

    private static void addColumns(Expression expression, BitSet columns) {
        if (expression instanceof Expression.Input input) {
            columns.set(input.column());
        }
        for (Expression child : expression.children()) {
            addColumns(child, columns);
        }
    }

    private static List<Expression> map(List<Expression> expressions, UnaryOperator<Expression> change) {
        return expressions.stream().map(change).toList();
    }
}

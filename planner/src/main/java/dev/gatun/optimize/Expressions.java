package dev.gatun.optimize;

import dev.gatun.column.Nested;
import dev.gatun.expression.Expression;
import dev.gatun.join.JoinKey;
import dev.gatun.optimize.scalar.Columns;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Reading and replacing the expressions of one plan node. */
final class Expressions {
    private Expressions() {}

    /** In a join, the change applies to keys and conditions alike, although they count columns differently. */
    static LogicalPlan replace(LogicalPlan plan, UnaryOperator<Expression> change) {
        return switch (plan) {
            case LogicalPlan.Filter filter -> new LogicalPlan.Filter(filter.input(), change.apply(filter.condition()));
            case LogicalPlan.Project project ->
                new LogicalPlan.Project(project.input(), map(project.expressions(), change), project.names());
            case LogicalPlan.Aggregate aggregate ->
                new LogicalPlan.Aggregate(
                        aggregate.input(),
                        map(aggregate.keys(), change),
                        map(aggregate.calls(), call -> call.map(change)));
            case LogicalPlan.Join join ->
                new LogicalPlan.Join(
                        join.kind(),
                        join.left(),
                        join.right(),
                        map(
                                join.keys(),
                                key -> new JoinKey(change.apply(key.left()), change.apply(key.right()), key.nulls())),
                        map(join.conditions(), change));
            case LogicalPlan.Leaf _, LogicalPlan.Sort _, LogicalPlan.Limit _, LogicalPlan.Merge _ -> plan;
            case LogicalPlan.Unnest(LogicalPlan input, List<Integer> lists, Expression outer) ->
                outer == null ? plan : new LogicalPlan.Unnest(input, lists, change.apply(outer));
            case LogicalPlan.Window window ->
                new LogicalPlan.Window(
                        window.input(),
                        window.partition(),
                        window.order(),
                        map(window.calls(), call -> call.map(change)));
            case LogicalPlan.Union _, LogicalPlan.Repeat _, LogicalPlan.Recursive _, LogicalPlan.LimitPerKey _ -> plan;
        };
    }

    static List<Expression> of(LogicalPlan plan) {
        List<Expression> expressions = new ArrayList<>();
        if (plan instanceof LogicalPlan.Rows rows) {
            rows.rows().forEach(expressions::addAll);
        }
        LogicalPlan _ = replace(plan, expression -> {
            expressions.add(expression);
            return expression;
        });
        return expressions;
    }

    /** The columns of its input that the node's expressions read. */
    static BitSet columnsRead(LogicalPlan.Unary plan) {
        BitSet columns = new BitSet();
        for (Expression expression : of(plan)) {
            Columns.add(expression, columns);
        }
        return columns;
    }

    /** Whether values that compare equal are the same, unlike 0.0 and -0.0, or a day and 24 hours. */
    static boolean equalMeansSame(Expression expression) {
        Type type = expression.type();
        return type != PrimitiveType.FLOAT
                && type != PrimitiveType.DOUBLE
                && type != PrimitiveType.INTERVAL
                && !Nested.hasEqualForms(type);
    }

    static <T, R> List<R> map(List<T> items, Function<T, R> change) {
        List<R> changed = new ArrayList<>(items.size());
        for (T item : items) {
            changed.add(change.apply(item));
        }
        return changed;
    }
}

package dev.gatun.plan;

import dev.gatun.expression.Expression;
import dev.gatun.join.JoinKey;
import dev.gatun.type.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Short ways to build nodes whose column names do not matter. */
public final class Plans {
    private Plans() {}

    public static LogicalPlan oneEmptyRow() {
        return new LogicalPlan.Rows(Schema.of(), List.of(List.of()));
    }

    public static List<Expression> columns(LogicalPlan plan) {
        List<Expression> columns = new ArrayList<>();
        plan.schema().fields().forEach(field -> columns.add(new Expression.Input(columns.size(), field.type())));
        return columns;
    }

    /** The columns that hold {@code values}, if those were computed into the positions from {@code start} on. */
    public static List<Expression> columnsFor(List<Expression> values, int start) {
        List<Expression> columns = new ArrayList<>();
        values.forEach(value -> columns.add(new Expression.Input(start + columns.size(), value.type())));
        return columns;
    }

    public static LogicalPlan.Project project(LogicalPlan input, List<Expression> expressions) {
        return new LogicalPlan.Project(input, expressions, Collections.nCopies(expressions.size(), "#"));
    }

    /** The input's columns, and then {@code values}. */
    public static LogicalPlan append(LogicalPlan input, List<Expression> values) {
        return project(input, concat(columns(input), values));
    }

    public static LogicalPlan without(LogicalPlan input, int firstColumn, int count) {
        List<Expression> kept = columns(input);
        kept.subList(firstColumn, firstColumn + count).clear();
        return project(input, kept);
    }

    /** Keys by which nulls match too. */
    public static List<JoinKey> sameValues(List<Expression> left, List<Expression> right) {
        return IntStream.range(0, left.size())
                .mapToObj(key -> new JoinKey(left.get(key), right.get(key), JoinKey.Nulls.EQUAL))
                .toList();
    }

    public static <T> List<T> concat(List<T> first, List<T> second) {
        List<T> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }

    /** The tree's nodes, parents first. Those of shared plans are not among them. */
    public static List<LogicalPlan> nodes(LogicalPlan plan) {
        List<LogicalPlan> nodes = new ArrayList<>(List.of(plan));
        for (int index = 0; index < nodes.size(); index++) {
            nodes.addAll(nodes.get(index).inputs());
        }
        return nodes;
    }
}

package dev.gatun.resolve;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.aggregate.BasicAggregate;
import dev.gatun.decorrelate.Attachment;
import dev.gatun.decorrelate.Subqueries;
import dev.gatun.expression.Expression;
import dev.gatun.key.SortKey;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.syntax.OrderItem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Result columns, in an order that may depend on further columns which the result then leaves out. */
final class Projection {
    private final List<String> names;
    private final List<Expression> columns;
    private final Map<Expression, Integer> indexes = new HashMap<>();
    private final Map<Integer, SortKey> order = new LinkedHashMap<>();
    private final Set<Integer> distinctOn = new LinkedHashSet<>();

    Projection(List<Expression> columns, List<String> names) {
        this.names = names;
        this.columns = new ArrayList<>(columns);
    }

    void sortBy(int column, OrderItem item) {
        order.putIfAbsent(column, new SortKey(column, item.descending(), item.nullsFirst()));
    }

    /** Adds a key of DISTINCT ON. */
    void keepFirstFor(int column) {
        distinctOn.add(column);
    }

    /** The column that computes {@code key}: a hidden one, unless the result has it. */
    int column(Expression key) {
        if (indexes.isEmpty()) {
            IntStream.range(0, columns.size()).forEach(index -> indexes.putIfAbsent(columns.get(index), index));
        }
        int column = indexes.computeIfAbsent(key, _ -> columns.size());
        if (column == columns.size()) {
            columns.add(key);
        }
        return column;
    }

    void replaceAll(UnaryOperator<Expression> change) {
        columns.replaceAll(change);
    }

    LogicalPlan over(LogicalPlan input, boolean distinct, Subqueries subqueries) {
        Attachment attached = subqueries.attachTo(input);
        columns.replaceAll(attached::value);
        int hidden = columns.size() - names.size();
        List<String> allNames = new ArrayList<>(names);
        allNames.addAll(Collections.nCopies(hidden, "#order"));
        LogicalPlan plan = distinct
                ? distinct(attached.plan())
                : new LogicalPlan.Project(attached.plan(), List.copyOf(columns), allNames);
        if (!distinctOn.isEmpty()) {
            List<SortKey> ties = order.values().stream()
                    .filter(key -> !distinctOn.contains(key.column()))
                    .toList();
            plan = new LogicalPlan.LimitPerKey(plan, List.copyOf(distinctOn), ties, 0, 1);
        }
        if (!order.isEmpty()) {
            plan = new LogicalPlan.Sort(plan, List.copyOf(order.values()));
        }
        if (hidden == 0) {
            return plan;
        }
        List<Expression> visible = IntStream.range(0, names.size())
                .<Expression>mapToObj(
                        index -> new Expression.Input(index, columns.get(index).type()))
                .toList();
        return new LogicalPlan.Project(plan, visible, names);
    }

    /** Rows that are equal in the result may differ in a hidden sort key: the least value stands for them. */
    private LogicalPlan distinct(LogicalPlan input) {
        return new LogicalPlan.Aggregate(
                input,
                List.copyOf(columns.subList(0, names.size())),
                columns.subList(names.size(), columns.size()).stream()
                        .map(key -> new AggregateCall(BasicAggregate.MIN, key))
                        .toList());
    }
}

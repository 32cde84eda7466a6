package dev.gatun.typing;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.expression.Expression;
import dev.gatun.join.JoinKind;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Plans;
import dev.gatun.plan.Totals;
import dev.gatun.type.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Builds aggregates over distinct values from plain ones. Each different argument is grouped by together with the keys,
 * and then aggregated by the keys alone. The results for several arguments are joined by their keys.
 */
public final class DistinctAggregates {
    /** @param distinct the values whose combinations the call reads once each, as its columns; none for a plain call */
    public record Slot(AggregateCall call, List<Expression> distinct) {
        /** The same over another input. */
        public Slot map(UnaryOperator<Expression> change) {
            return distinct.isEmpty()
                    ? new Slot(call.map(change), distinct)
                    : new Slot(call, distinct.stream().map(change).toList());
        }

        /** A DISTINCT call with its values read from {@code columns}. */
        public AggregateCall reading(List<Expression> columns) {
            return call.map(value -> value.rewrite(
                    node -> node instanceof Expression.Input(int column, Type _) ? columns.get(column) : node));
        }
    }

    /** Gives the keys, and then the slots with these numbers. */
    private record Part(LogicalPlan plan, List<Integer> slots) {}

    private final TypeRules rules;
    private final List<Expression> keys;
    private final List<Expression> groupedKeys;
    private final List<Slot> slots;

    private DistinctAggregates(TypeRules rules, List<Expression> keys, List<Slot> slots) {
        this.rules = rules;
        this.keys = keys;
        this.groupedKeys = Plans.columnsFor(keys, 0);
        this.slots = slots;
    }

    /** Gives the keys and then the slots. */
    public static LogicalPlan plan(TypeRules rules, LogicalPlan input, List<Expression> keys, List<Slot> slots) {
        Map<List<Expression>, List<Integer>> byValues = new LinkedHashMap<>();
        for (int index = 0; index < slots.size(); index++) {
            byValues.computeIfAbsent(slots.get(index).distinct(), _ -> new ArrayList<>())
                    .add(index);
        }
        List<Integer> plain = requireNonNullElse(byValues.remove(List.<Expression>of()), List.of());
        if (byValues.isEmpty()) {
            return new LogicalPlan.Aggregate(
                    input, keys, slots.stream().map(Slot::call).toList());
        }
        if (plain.stream().allMatch(number -> slots.get(number).call().ofPartialResults() != null)) {
            byValues.values().iterator().next().addAll(plain);
        } else {
            byValues.put(List.of(), plain);
        }
        if (byValues.size() > 1 && keys.stream().anyMatch(Expression::isVolatile)) {
            // Every part must put a row in the same group.
            return plan(
                    rules,
                    Plans.append(input, keys),
                    Plans.columnsFor(keys, input.schema().size()),
                    slots);
        }
        DistinctAggregates builder = new DistinctAggregates(rules, keys, slots);
        List<Part> parts = new ArrayList<>();
        byValues.forEach((values, numbers) ->
                parts.add(values.isEmpty() ? builder.plain(input, numbers) : builder.stacked(input, values, numbers)));
        return builder.inOrder(builder.joined(parts));
    }

    private Part plain(LogicalPlan input, List<Integer> numbers) {
        List<AggregateCall> calls =
                numbers.stream().map(number -> slots.get(number).call()).toList();
        return new Part(new LogicalPlan.Aggregate(input, keys, calls), numbers);
    }

    /** Plain calls take part in both aggregations. */
    private Part stacked(LogicalPlan input, List<Expression> values, List<Integer> numbers) {
        List<Expression> innerKeys = Plans.concat(keys, values);
        List<AggregateCall> innerCalls = new ArrayList<>();
        List<AggregateCall> outerCalls = new ArrayList<>();
        for (int number : numbers) {
            AggregateCall call = slots.get(number).call();
            if (slots.get(number).distinct().isEmpty()) {
                Expression partial = new Expression.Input(innerKeys.size() + innerCalls.size(), call.type());
                innerCalls.add(call);
                call = new AggregateCall(requireNonNull(call.ofPartialResults()), partial);
            } else {
                call = slots.get(number).reading(Plans.columnsFor(values, keys.size()));
            }
            outerCalls.add(call);
        }
        LogicalPlan inner = new LogicalPlan.Aggregate(input, innerKeys, innerCalls);
        return new Part(new LogicalPlan.Aggregate(inner, groupedKeys, outerCalls), numbers);
    }

    /** A balanced tree, so that the plan stays shallow. */
    private Part joined(List<Part> parts) {
        if (parts.size() == 1) {
            return parts.getFirst();
        }
        Part left = joined(parts.subList(0, parts.size() / 2));
        Part right = joined(parts.subList(parts.size() / 2, parts.size()));
        LogicalPlan join = new LogicalPlan.Join(
                JoinKind.INNER, left.plan(), right.plan(), Plans.sameValues(groupedKeys, groupedKeys), List.of());
        return new Part(
                Plans.without(join, keys.size() + left.slots().size(), keys.size()),
                Plans.concat(left.slots(), right.slots()));
    }

    private LogicalPlan inOrder(Part all) {
        List<Expression> columns = Plans.columns(all.plan());
        List<Expression> results = new ArrayList<>(columns);
        for (int index = 0; index < slots.size(); index++) {
            int number = all.slots().get(index);
            Expression result = columns.get(keys.size() + index);
            AggregateCall call = slots.get(number).call();
            boolean summedCount = !result.type().equals(call.type());
            results.set(
                    keys.size() + number,
                    summedCount ? Totals.orOverNoRows(call, rules.cast(result, call.type())) : result);
        }
        return Plans.project(all.plan(), results);
    }
}

package dev.gatun.typing;

import static java.util.Objects.requireNonNull;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.expression.Expression;
import dev.gatun.function.Constants;
import dev.gatun.join.JoinKey;
import dev.gatun.join.JoinKind;
import dev.gatun.optimize.scalar.Columns;
import dev.gatun.optimize.scalar.Conditions;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Plans;
import dev.gatun.plan.Totals;
import dev.gatun.type.Field;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import dev.gatun.type.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Builds ROLLUP, CUBE and GROUPING SETS from plain aggregations. If finished results can be
 * merged, the input is grouped by all the keys, and each set is rolled up from the smallest result that has its keys.
 * Otherwise each row is repeated for each set, with nulls for the keys that the set lacks.
 *
 * @param sets the numbers of the keys that each groups by. A set that comes twice gives its groups twice
 */
public record GroupingSets(List<BitSet> sets) {
    /** Each set that is rolled up costs a pipeline. */
    private static final int MOST_ROLLED_UP = 256;

    /** Gives the keys, the number of the group's set as an INTEGER, and then the slots. */
    public LogicalPlan plan(
            TypeRules rules, LogicalPlan input, List<Expression> keys, List<DistinctAggregates.Slot> slots) {
        boolean merges = slots.stream()
                .allMatch(slot -> slot.distinct().isEmpty() && slot.call().ofPartialResults() != null);
        return merges && sets.size() <= MOST_ROLLED_UP
                ? rolledUp(new LogicalPlan.Aggregate(
                        input,
                        keys,
                        slots.stream().map(DistinctAggregates.Slot::call).toList()))
                : repeated(rules, input, keys, slots);
    }

    /** SQL's GROUPING: a bit for each of at most 63 {@code keys}, the last lowest, set if the group's set lacks it. */
    public Expression grouping(List<Integer> keys, Expression setNumber) {
        SequencedMap<Long, List<Value>> setsByBits = new LinkedHashMap<>();
        for (int set = 0; set < sets.size(); set++) {
            long bits = 0;
            for (int key : keys) {
                bits = 2 * bits + (sets.get(set).get(key) ? 0 : 1);
            }
            setsByBits.computeIfAbsent(bits, _ -> new ArrayList<>()).add(Value.of(PrimitiveType.INTEGER, set));
        }
        Expression last = bigint(setsByBits.pollLastEntry().getKey());
        return setsByBits.isEmpty()
                ? last
                : new Expression.Case(
                        setsByBits.values().stream()
                                .<Expression>map(numbers -> new Expression.InList(setNumber, numbers))
                                .toList(),
                        setsByBits.keySet().stream().map(GroupingSets::bigint).toList(),
                        last);
    }

    private LogicalPlan rolledUp(LogicalPlan.Aggregate finest) {
        BitSet all = new BitSet();
        all.set(0, finest.keys().size());
        SequencedMap<BitSet, LogicalPlan> levels = new LinkedHashMap<>();
        if (!isWorthRescanning(finest)) {
            levels.put(all, finest);
        }
        for (BitSet set : sets.stream()
                .distinct()
                .sorted(Comparator.comparingInt(BitSet::cardinality).reversed())
                .toList()) {
            LogicalPlan level = levels.reversed().entrySet().stream()
                    .filter(finer -> set.stream().allMatch(finer.getKey()::get))
                    .findFirst()
                    .map(finer -> coarser(finer.getValue(), finer.getKey(), set, finest.calls()))
                    .orElseGet(() -> new LogicalPlan.Aggregate(
                            finest.input(),
                            set.stream().mapToObj(finest.keys()::get).toList(),
                            finest.calls()));
            levels.putIfAbsent(set, level);
        }
        List<LogicalPlan> parts = new ArrayList<>();
        for (BitSet set : sets) {
            LogicalPlan level = requireNonNull(levels.get(set));
            List<Expression> columns = Plans.columns(level);
            for (int key = set.nextClearBit(0); key < all.length(); key = set.nextClearBit(key + 1)) {
                columns.add(key, Constants.nullOf(finest.keys().get(key).type()));
            }
            columns.add(all.length(), number(parts.size()));
            parts.add(Plans.project(level, columns));
        }
        return new LogicalPlan.Union(parts);
    }

    /** Groups by all the keys may be as many as the rows. If no set asks for them, a table is cheaper to scan again. */
    private static boolean isWorthRescanning(LogicalPlan.Aggregate finest) {
        LogicalPlan table = finest.input() instanceof LogicalPlan.Filter filter ? filter.input() : finest.input();
        return table instanceof LogicalPlan.Scan scan
                && scan.table().statistics().isPresent()
                && finest.keys().stream().noneMatch(Expression::isVolatile)
                && finest.calls().stream().noneMatch(AggregateCall::isVolatile);
    }

    private static LogicalPlan coarser(LogicalPlan groups, BitSet finer, BitSet set, List<AggregateCall> calls) {
        List<Expression> columns = Plans.columns(groups);
        List<Expression> keys = set.stream()
                .mapToObj(key -> columns.get(finer.get(0, key).cardinality()))
                .toList();
        return Totals.of(groups, keys, calls, columns.subList(finer.cardinality(), columns.size()));
    }

    private LogicalPlan repeated(
            TypeRules rules, LogicalPlan input, List<Expression> keys, List<DistinctAggregates.Slot> slots) {
        List<Expression> values = new ArrayList<>();
        UnaryOperator<Expression> once = value -> value instanceof Expression.Literal ? value : place(value, values);
        List<Expression> keyColumns = keys.stream().map(once).toList();
        List<DistinctAggregates.Slot> moved =
                slots.stream().map(slot -> slot.map(once)).toList();

        List<Expression> masked = new ArrayList<>();
        for (Expression key : keyColumns) {
            Expression isInSet = new Expression.Input(values.size() + masked.size(), PrimitiveType.BOOLEAN);
            masked.add(new Expression.Case(List.of(isInSet), List.of(key), Constants.nullOf(key.type())));
        }
        masked.add(new Expression.Input(values.size() + keys.size(), PrimitiveType.INTEGER));
        LogicalPlan rows = new LogicalPlan.Join(
                JoinKind.INNER, Plans.project(input, values), table(keys.size(), _ -> true), List.of(), List.of());
        LogicalPlan groups = DistinctAggregates.plan(rules, rows, masked, moved);
        return sets.stream().anyMatch(BitSet::isEmpty) ? withEmptySets(groups, keys.size(), slots) : groups;
    }

    private static Expression place(Expression value, List<Expression> values) {
        if (!values.contains(value)) {
            values.add(value);
        }
        return new Expression.Input(values.indexOf(value), value.type());
    }

    /** A set without keys has its one row even if the input has none. */
    private LogicalPlan withEmptySets(LogicalPlan groups, int keys, List<DistinctAggregates.Slot> slots) {
        List<Expression> columns = Plans.columns(groups);
        Expression own = new Expression.Input(0, PrimitiveType.INTEGER);
        LogicalPlan padded = new LogicalPlan.Join(
                JoinKind.FULL,
                groups,
                table(0, BitSet::isEmpty),
                List.of(new JoinKey(columns.get(keys), own)),
                List.of());
        List<Expression> results = new ArrayList<>(columns.subList(0, keys));
        results.add(new Expression.Coalesce(List.of(columns.get(keys), Columns.shift(own, columns.size()))));
        for (DistinctAggregates.Slot slot : slots) {
            results.add(Totals.orOverNoRows(slot.call(), columns.get(results.size())));
        }
        return Plans.project(padded, results);
    }

    /** A row for each chosen set: whether it has each of the first {@code keys}, and then its number. */
    private LogicalPlan table(int keys, Predicate<BitSet> chosen) {
        List<List<Expression>> rows = new ArrayList<>();
        for (int set = 0; set < sets.size(); set++) {
            BitSet members = sets.get(set);
            if (chosen.test(members)) {
                List<Expression> flags = IntStream.range(0, keys)
                        .mapToObj(key -> members.get(key) ? Conditions.TRUE : Conditions.FALSE)
                        .toList();
                rows.add(Plans.concat(flags, List.of(number(set))));
            }
        }
        List<Field> fields = new ArrayList<>();
        IntStream.range(0, keys).forEach(key -> fields.add(new Field("has key " + (key + 1), PrimitiveType.BOOLEAN)));
        fields.add(new Field("set", PrimitiveType.INTEGER));
        return new LogicalPlan.Rows(new Schema(fields), rows);
    }

    private static Expression number(int set) {
        return new Expression.Literal(Value.of(PrimitiveType.INTEGER, set));
    }

    private static Expression bigint(long value) {
        return new Expression.Literal(Value.of(PrimitiveType.BIGINT, value));
    }
}

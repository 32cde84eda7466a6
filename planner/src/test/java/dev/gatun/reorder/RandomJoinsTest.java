package dev.gatun.reorder;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.estimate.Failing;
import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.join.JoinKey;
import dev.gatun.join.JoinKind;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.type.Field;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Reordering random trees of every kind of join changes neither rows nor schema, and brings no new error. */
class RandomJoinsTest {
    private Random random;
    private boolean mayFail;

    @Test
    void keepsTheRows() {
        int withRows = 0;
        for (int seed = 0; seed < Integer.getInteger("gatun.seeds", 3000); seed++) {
            random = new Random(seed);
            mayFail = seed % 2 == 0;
            LogicalPlan plan = tree(seed % 20 == 1 ? 13 : 2 + seed % 5);
            List<List<Long>> expected;
            try {
                expected = NestedLoops.run(plan);
            } catch (ArithmeticException _) {
                continue;
            }
            LogicalPlan reordered = JoinOrder.apply(plan);
            assertThat(reordered.schema()).as("seed " + seed).isEqualTo(plan.schema());
            assertThat(outcome(reordered)).as("seed " + seed).isEqualTo(counted(expected));
            withRows += expected.isEmpty() ? 0 : 1;
        }
        assertThat(withRows).isGreaterThan(800);
    }

    private static Object outcome(LogicalPlan plan) {
        try {
            return counted(NestedLoops.run(plan));
        } catch (ArithmeticException failure) {
            return failure;
        }
    }

    private static Map<List<Long>, Long> counted(List<List<Long>> rows) {
        return rows.stream().collect(Collectors.groupingBy(row -> row, Collectors.counting()));
    }

    private LogicalPlan tree(int relations) {
        if (relations == 1) {
            return table();
        }
        int onLeft = 1 + random.nextInt(relations - 1);
        LogicalPlan left = tree(onLeft);
        LogicalPlan right = tree(relations - onLeft);
        JoinKind kind = random.nextBoolean() ? JoinKind.INNER : pick(List.of(JoinKind.values()));
        List<JoinKey> keys = new ArrayList<>();
        List<Expression> conditions = new ArrayList<>();
        if ((kind == JoinKind.ANTI || kind == JoinKind.MARK) && random.nextBoolean()) {
            keys.add(new JoinKey(value(left), value(right), JoinKey.Nulls.UNKNOWN));
        } else {
            // An empty side of a cross join is no guard, so where expressions can fail every join has a key.
            for (int count = pick(List.of(mayFail ? 1 : 0, 1, 1, 1, 2)); count > 0; count--) {
                JoinKey.Nulls nulls = random.nextInt(6) == 0 ? JoinKey.Nulls.EQUAL : JoinKey.Nulls.DIFFER;
                keys.add(new JoinKey(value(left), value(right), nulls));
            }
            if (random.nextInt(4) == 0) {
                conditions.add(condition(new LogicalPlan.Join(JoinKind.INNER, left, right, List.of(), List.of())));
            }
        }
        boolean isUnguarded = kind == JoinKind.SINGLE && !mayFail;
        LogicalPlan join = new LogicalPlan.Join(isUnguarded ? JoinKind.LEFT : kind, left, right, keys, conditions);
        return switch (random.nextInt(8)) {
            case 0 -> new LogicalPlan.Filter(join, condition(join));
            case 1 -> new LogicalPlan.Project(join, List.of(column(join), column(join)), List.of("p", "q"));
            default -> join;
        };
    }

    private LogicalPlan table() {
        Schema schema = Schema.of(new Field("a", PrimitiveType.BIGINT), new Field("b", PrimitiveType.BIGINT));
        return new LogicalPlan.Rows(
                schema,
                Stream.generate(() -> List.of(cell(), cell()))
                        .limit(random.nextInt(1, 7))
                        .toList());
    }

    private Expression cell() {
        int value = pick(List.of(-1, 0, 1, 1, 1, 1, 3, 3, 3));
        Type type = PrimitiveType.BIGINT;
        return new Expression.Literal(value < 0 ? new Value.Null(type) : Value.of(type, value));
    }

    private Expression condition(LogicalPlan input) {
        return random.nextInt(5) == 0
                ? new Expression.Or(List.of(new Expression.IsNull(pick(columns(input))), condition(input)))
                : new Expression.Compare(Comparison.GREATER_OR_EQUAL, value(input), pick(columns(input)));
    }

    private Expression value(LogicalPlan input) {
        Expression column = column(input);
        return mayFail && random.nextInt(6) == 0 ? new Expression.Call(Failing.INVERT, List.of(column)) : column;
    }

    private Expression column(LogicalPlan input) {
        return pick(columns(input).stream()
                .filter(column -> column.type() == PrimitiveType.BIGINT)
                .toList());
    }

    private static List<Expression> columns(LogicalPlan input) {
        List<Type> types = input.schema().types();
        return IntStream.range(0, types.size())
                .<Expression>mapToObj(column -> new Expression.Input(column, types.get(column)))
                .toList();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}

package dev.gatun.reorder;

import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.join.JoinKey;
import dev.gatun.join.JoinKind;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.type.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs small plans over integers a row at a time, as their definitions say. A call fails if its argument is 0. */
final class NestedLoops {
    private NestedLoops() {}

    static List<List<Long>> run(LogicalPlan plan) {
        return switch (plan) {
            case LogicalPlan.Rows values ->
                values.rows().stream().map(row -> compute(row, List.of())).toList();
            case LogicalPlan.Filter filter ->
                run(filter.input()).stream()
                        .filter(row -> holds(filter.condition(), row))
                        .toList();
            case LogicalPlan.Project project ->
                run(project.input()).stream()
                        .map(row -> compute(project.expressions(), row))
                        .toList();
            case LogicalPlan.Join join -> join(join, run(join.left()), run(join.right()));
            default -> throw new IllegalArgumentException(plan.toString());
        };
    }

    private static List<List<Long>> join(LogicalPlan.Join join, List<List<Long>> left, List<List<Long>> right) {
        JoinKind kind = join.kind();
        List<List<Long>> rightKeys = right.stream()
                .map(row -> compute(join.keys().stream().map(JoinKey::right).toList(), row))
                .toList();
        List<List<Long>> rows = new ArrayList<>();
        BitSet matchedRight = new BitSet();
        for (List<Long> row : left) {
            List<Long> keys = compute(join.keys().stream().map(JoinKey::left).toList(), row);
            int matches = 0;
            boolean unknown = false;
            for (int index = 0; index < right.size(); index++) {
                List<Long> other = rightKeys.get(index);
                List<Long> pair = concat(row, right.get(index));
                unknown |= join.keys().stream().anyMatch(key -> key.nulls() == JoinKey.Nulls.UNKNOWN)
                        && (keys.contains(null) || other.contains(null));
                if (equal(join.keys(), keys, other) && holds(new Expression.And(join.conditions()), pair)) {
                    matches++;
                    matchedRight.set(index);
                    if (kind.givesLeftColumns() && kind.givesRightColumns()) {
                        rows.add(pair);
                    }
                }
            }
            if (kind == JoinKind.SINGLE && matches > 1) {
                throw new ArithmeticException("more than one row");
            } else if (kind == JoinKind.MARK) {
                rows.add(concat(row, Collections.singletonList(matches == 0 && unknown ? null : bit(matches > 0))));
            } else if (kind == JoinKind.SEMI ? matches > 0 : kind == JoinKind.ANTI && matches == 0 && !unknown) {
                rows.add(row);
            } else if (matches == 0 && kind.keepsUnmatchedLeft() && kind.givesRightColumns()) {
                rows.add(concat(row, nulls(join.right())));
            }
        }
        for (int index = 0; index < right.size(); index++) {
            if (matchedRight.get(index) ? kind == JoinKind.RIGHT_SEMI : kind.keepsUnmatchedRight()) {
                rows.add(concat(kind.givesLeftColumns() ? nulls(join.left()) : List.of(), right.get(index)));
            }
        }
        return rows;
    }

    private static boolean equal(List<JoinKey> keys, List<Long> left, List<Long> right) {
        return left.equals(right)
                && IntStream.range(0, keys.size())
                        .allMatch(key -> left.get(key) != null || keys.get(key).nulls() == JoinKey.Nulls.EQUAL);
    }

    private static List<Long> compute(List<Expression> expressions, List<Long> row) {
        return expressions.stream().map(expression -> compute(expression, row)).toList();
    }

    /** Conditions give false for null, which is the same while none is negated. */
    private static Long compute(Expression expression, List<Long> row) {
        return switch (expression) {
            case Expression.Input input -> row.get(input.column());
            case Expression.Literal(Value.Integral value) -> value.bits().longValue();
            case Expression.Literal _ -> null;
            case Expression.And and -> bit(and.children().stream().allMatch(term -> holds(term, row)));
            case Expression.Or or -> bit(or.children().stream().anyMatch(term -> holds(term, row)));
            case Expression.IsNull test -> bit(compute(test.operand(), row) == null);
            case Expression.Call call -> {
                Long argument = compute(call.children().getFirst(), row);
                yield argument == null ? null : Long.valueOf(3 / argument);
            }
            case Expression.Compare compare -> {
                Long left = compute(compare.left(), row);
                Long right = compute(compare.right(), row);
                boolean isEquality = compare.comparison() == Comparison.EQUAL;
                yield bit(left != null && right != null && (isEquality ? left.equals(right) : left >= right));
            }
            default -> throw new IllegalArgumentException(expression.toString());
        };
    }

    private static boolean holds(Expression condition, List<Long> row) {
        return bit(true).equals(compute(condition, row));
    }

    private static Long bit(boolean value) {
        return value ? 1L : 0L;
    }

    private static List<Long> nulls(LogicalPlan plan) {
        return Collections.nCopies(plan.schema().size(), null);
    }

    private static List<Long> concat(List<Long> left, List<Long> right) {
        return Stream.concat(left.stream(), right.stream()).toList();
    }
}

package dev.gatun.optimize;

import dev.gatun.expression.Expression;
import dev.gatun.join.JoinKey;
import dev.gatun.join.JoinKind;
import dev.gatun.optimize.scalar.Columns;
import dev.gatun.optimize.scalar.Conditions;
import dev.gatun.plan.LogicalPlan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;

/** Copies tests against constants across a join's keys: with {@code a.x = b.y}, {@code a.x < 5} gives {@code b.y < 5}. */
final class InferFilters {
    /** Columns of a plan that equal a key wherever that is not null. */
    private record Equals(LogicalPlan plan, BitSet columns) {}

    private InferFilters() {}

    /** Adds to the conditions that are on their way to each input. */
    static void across(LogicalPlan.Join join, List<Expression> left, List<Expression> right) {
        for (JoinKey key : join.keys()) {
            if (key.nulls() != JoinKey.Nulls.DIFFER) {
                continue;
            }
            List<Expression> forRight = new ArrayList<>();
            if (!join.kind().keepsUnmatchedRight() && !key.right().canFail()) {
                copy(testsOf(key.left(), join.left(), left), key.right(), forRight);
                copy(among(join.conditions(), key.left()::equals), key.right(), forRight);
            }
            if (!join.kind().keepsUnmatchedLeft() && !key.left().canFail()) {
                copy(testsOf(key.right(), join.right(), right), key.left(), left);
            }
            right.addAll(forRight);
        }
    }

    private static void copy(List<Expression> tests, Expression operand, List<Expression> conditions) {
        for (Expression test : tests) {
            List<Expression> children = new ArrayList<>(test.children());
            children.set(0, operand);
            conditions.add(test.withChildren(children));
        }
    }

    private static List<Expression> testsOf(Expression key, LogicalPlan input, List<Expression> onTheirWay) {
        List<Expression> tests = among(onTheirWay, key::equals);
        Deque<Equals> unvisited = new ArrayDeque<>();
        if (key instanceof Expression.Input) {
            unvisited.add(new Equals(input, Columns.of(key)));
        }
        while (!unvisited.isEmpty()) {
            Equals next = unvisited.removeLast();
            if (!next.columns().isEmpty()) {
                visit(next.plan(), next.columns(), tests, unvisited);
            }
        }
        return tests;
    }

    private static void visit(LogicalPlan plan, BitSet columns, List<Expression> tests, Deque<Equals> unvisited) {
        switch (plan) {
            case LogicalPlan.Filter filter -> {
                tests.addAll(among(Conditions.conjuncts(filter.condition()), operand -> isAmong(operand, columns)));
                unvisited.add(new Equals(filter.input(), columns));
            }
            case LogicalPlan.Project project ->
                unvisited.add(new Equals(project.input(), origins(columns, project.expressions())));
            case LogicalPlan.Aggregate aggregate ->
                unvisited.add(new Equals(aggregate.input(), origins(columns, aggregate.keys())));
            case LogicalPlan.Sort _, LogicalPlan.Limit _, LogicalPlan.LimitPerKey _ ->
                unvisited.add(new Equals(plan.inputs().getFirst(), columns));
            case LogicalPlan.Window window ->
                unvisited.add(new Equals(window.input(), columns.get(0, Trees.width(window.input()))));
            case LogicalPlan.Join join -> visit(join, columns, unvisited);
            case LogicalPlan.Leaf _,
                    LogicalPlan.Unnest _,
                    LogicalPlan.Repeat _,
                    LogicalPlan.Recursive _,
                    LogicalPlan.Union _,
                    LogicalPlan.Merge _ -> {}
        }
    }

    private static void visit(LogicalPlan.Join join, BitSet columns, Deque<Equals> unvisited) {
        int firstRight = join.kind().givesLeftColumns() ? Trees.width(join.left()) : 0;
        BitSet left = columns.get(0, firstRight);
        BitSet right = join.kind().givesRightColumns() ? Columns.from(columns, firstRight) : new BitSet();
        if (join.kind() == JoinKind.INNER || join.kind() == JoinKind.SEMI) {
            for (JoinKey key : join.keys()) {
                if (key.left() instanceof Expression.Input first
                        && key.right() instanceof Expression.Input second
                        && (left.get(first.column()) || right.get(second.column()))) {
                    left.set(first.column());
                    right.set(second.column());
                }
            }
        }
        unvisited.add(new Equals(join.left(), left));
        unvisited.add(new Equals(join.right(), right));
    }

    private static BitSet origins(BitSet columns, List<Expression> definitions) {
        BitSet origins = new BitSet();
        for (int column = columns.nextSetBit(0); column >= 0; column = columns.nextSetBit(column + 1)) {
            if (column < definitions.size() && definitions.get(column) instanceof Expression.Input input) {
                origins.set(input.column());
            }
        }
        return origins;
    }

    private static boolean isAmong(Expression operand, BitSet columns) {
        return operand instanceof Expression.Input input && columns.get(input.column());
    }

    private static List<Expression> among(List<Expression> conditions, Predicate<Expression> isOperand) {
        List<Expression> tests = new ArrayList<>();
        for (Expression condition : conditions) {
            if (Conditions.isConstantTest(condition)
                    && isOperand.test(condition.children().getFirst())) {
                tests.add(condition);
            }
        }
        return tests;
    }
}

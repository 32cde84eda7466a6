package dev.gatun.decorrelate;

import dev.gatun.expression.Expression;
import dev.gatun.join.JoinKey;
import dev.gatun.join.JoinKind;
import dev.gatun.optimize.scalar.Conditions;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Plans;
import dev.gatun.type.PrimitiveType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Plans a join whose ON holds subqueries. */
final class JoinSubqueries {
    private final Subqueries subqueries;
    private final LogicalPlan.Join join;
    private final int leftWidth;

    JoinSubqueries(Subqueries subqueries, LogicalPlan.Join join) {
        this.subqueries = subqueries;
        this.join = join;
        this.leftWidth = join.left().schema().size();
    }

    /** A condition on only a side whose unmatched rows do not count is a filter of that side. */
    LogicalPlan plan() {
        JoinKind kind = join.kind();
        if (kind == JoinKind.INNER) {
            return subqueries.filter(cross(join.left(), join.right()), new Expression.And(join.conditions()));
        }
        LogicalPlan left = join.left();
        LogicalPlan right = join.right();
        List<Expression> rest = new ArrayList<>();
        for (Expression condition : join.conditions()) {
            List<Expression.Input> columns = columnsOf(List.of(condition));
            if (!subqueries.readsAny(condition)) {
                rest.add(condition);
            } else if (!kind.keepsUnmatchedRight() && columns.stream().noneMatch(this::isLeft)) {
                right = subqueries.filter(right, subqueries.remap(condition, this::inRight));
            } else if (!kind.keepsUnmatchedLeft() && columns.stream().allMatch(this::isLeft)) {
                left = subqueries.filter(left, condition);
            } else {
                rest.add(condition);
            }
        }
        return rest.stream().anyMatch(subqueries::readsAny)
                ? throughPairs(left, right, rest)
                : new LogicalPlan.Join(kind, left, right, List.of(), rest);
    }

    /** Finds the pairs of values that match, as an inner join. Each right row then carries the left values that it matches. */
    private LogicalPlan throughPairs(LogicalPlan left, LogicalPlan right, List<Expression> conditions) {
        List<Expression.Input> read = columnsOf(conditions);
        List<Expression> leftValues =
                read.stream().filter(this::isLeft).map(Expression.class::cast).toList();
        List<Expression> rightValues = read.stream()
                .skip(leftValues.size())
                .<Expression>map(this::inRight)
                .toList();
        LogicalPlan candidates = cross(
                new LogicalPlan.Aggregate(left, leftValues, List.of()),
                new LogicalPlan.Aggregate(right, rightValues, List.of()));
        Expression matches = subqueries.remap(
                new Expression.And(conditions), column -> new Expression.Input(read.indexOf(column), column.type()));
        LogicalPlan pairs = Plans.append(subqueries.filter(candidates, matches), List.of(Conditions.TRUE));

        int rightWidth = right.schema().size();
        List<JoinKey> ownValues = Plans.sameValues(rightValues, Plans.columnsFor(rightValues, leftValues.size()));
        LogicalPlan carrying = new LogicalPlan.Join(JoinKind.LEFT, right, pairs, ownValues, List.of());
        Expression paired = new Expression.Input(leftWidth + rightWidth + read.size(), PrimitiveType.BOOLEAN);
        List<JoinKey> keys = Plans.sameValues(leftValues, Plans.columnsFor(leftValues, rightWidth));
        LogicalPlan result = new LogicalPlan.Join(join.kind(), left, carrying, keys, List.of(paired));
        return Plans.project(result, Plans.columns(join));
    }

    private static LogicalPlan cross(LogicalPlan left, LogicalPlan right) {
        return new LogicalPlan.Join(JoinKind.INNER, left, right, List.of(), List.of());
    }

    private List<Expression.Input> columnsOf(List<Expression> conditions) {
        Set<Expression.Input> columns = new TreeSet<>(Comparator.comparingInt(Expression.Input::column));
        conditions.forEach(condition -> subqueries.addColumns(condition, columns));
        return List.copyOf(columns);
    }

    private boolean isLeft(Expression.Input column) {
        return column.column() < leftWidth;
    }

    private Expression.Input inRight(Expression.Input column) {
        return new Expression.Input(column.column() - leftWidth, column.type());
    }
}

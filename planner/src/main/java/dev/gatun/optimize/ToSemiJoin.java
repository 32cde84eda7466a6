package dev.gatun.optimize;

import dev.gatun.expression.Expression;
import dev.gatun.join.JoinKey;
import dev.gatun.join.JoinKind;
import dev.gatun.optimize.scalar.Columns;
import dev.gatun.optimize.scalar.Conditions;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.type.PrimitiveType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a join whose filter keeps just its matched rows, or just the others, into a SEMI or ANTI join. */
final class ToSemiJoin {
    private ToSemiJoin() {}

    /** A plan with the join's columns, over which {@code conditions} keep the same rows. Null if there is none. */
    static @Nullable LogicalPlan apply(LogicalPlan.Join join, List<Expression> conditions) {
        if (conditions.isEmpty()) {
            return null;
        }
        return switch (join.kind()) {
            case MARK -> ofMark(join, conditions);
            case LEFT -> ofLeft(join, conditions);
            default -> null;
        };
    }

    private static @Nullable LogicalPlan ofMark(LogicalPlan.Join join, List<Expression> conditions) {
        Expression mark = new Expression.Input(Trees.width(join.left()), PrimitiveType.BOOLEAN);
        if (conditions.contains(mark)) {
            List<JoinKey> keys = Expressions.map(
                    join.keys(),
                    key -> key.nulls() == JoinKey.Nulls.UNKNOWN ? new JoinKey(key.left(), key.right()) : key);
            LogicalPlan semi = new LogicalPlan.Join(JoinKind.SEMI, join.left(), join.right(), keys, join.conditions());
            return Trees.padded(join, semi, List.of(Conditions.TRUE));
        }
        return conditions.contains(new Expression.Not(mark))
                ? Trees.padded(join, Trees.withKind(join, JoinKind.ANTI), List.of(Conditions.FALSE))
                : null;
    }

    /** A right column that no match can have null in is null just in the rows without one. */
    private static @Nullable LogicalPlan ofLeft(LogicalPlan.Join join, List<Expression> conditions) {
        for (Expression condition : conditions) {
            if (condition instanceof Expression.IsNull(Expression.Input tested)) {
                int leftWidth = Trees.width(join.left());
                if (tested.column() >= leftWidth
                        && OuterToInner.neverMatching(join, leftWidth).contains(Columns.of(tested))) {
                    return Trees.padded(join, Trees.withKind(join, JoinKind.ANTI), Trees.nulls(join.right()));
                }
            }
        }
        return null;
    }
}

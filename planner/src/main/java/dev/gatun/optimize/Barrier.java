package dev.gatun.optimize;

import dev.gatun.expression.Expression;
import dev.gatun.optimize.scalar.Conditions;
import dev.gatun.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Parts the conditions that arrive at a node, in their order, into those that stay and those that go below it. One
 * that can fail goes only if it will meet no new rows there. Otherwise it stays, and a tentative copy goes.
 */
final class Barrier {
    private final List<Expression> staying = new ArrayList<>();
    private final boolean dropsRows;

    /** @param dropsRows whether there are rows below that these conditions would not have seen */
    Barrier(boolean dropsRows) {
        this.dropsRows = dropsRows;
    }

    void keep(Expression condition) {
        staying.add(condition);
    }

    /** @param moved the condition as it reads in {@code below}, or null if it cannot be put there */
    void offer(Expression condition, @Nullable Expression moved, List<Expression> below) {
        if (moved == null || moved.isVolatile()) {
            keep(condition);
        } else if (moved.canFail() && (dropsRows || !staying.isEmpty())) {
            keep(condition);
            for (Expression term : Conditions.conjuncts(moved)) {
                below.add(term.canFail() ? new Expression.Tentative(term) : term);
            }
        } else {
            below.add(moved);
        }
    }

    List<Expression> staying() {
        return staying;
    }

    LogicalPlan over(LogicalPlan plan) {
        return Trees.filter(plan, staying);
    }
}

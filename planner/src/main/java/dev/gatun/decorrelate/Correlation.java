package dev.gatun.decorrelate;

import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.plan.LogicalPlan;
import java.util.BitSet;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Tells what depends on the variables of one subquery. Those of the queries further out count as constants. */
final class Correlation {
    /** {@code local = outer}, where the first reads no variable and the second no column. */
    record Equality(Expression local, Expression outer) {}

    private final FreeVariables free;
    private final BitSet own = new BitSet();

    Correlation(FreeVariables free, Collection<Expression.Input> variables) {
        this.free = free;
        variables.forEach(variable -> own.set(Variables.number(variable)));
    }

    boolean isIn(LogicalPlan plan) {
        return !own.isEmpty() && own.intersects(free.of(plan));
    }

    boolean isIn(Expression expression) {
        return Variables.reads(expression, column -> column < 0 && own.get(-1 - column));
    }

    @Nullable
    Equality asEquality(Expression condition) {
        if (condition instanceof Expression.Compare(Comparison comparison, Expression left, Expression right)
                && comparison == Comparison.EQUAL
                && !condition.isVolatile()) {
            Equality equality =
                    Variables.isConstantPerRun(right) ? new Equality(left, right) : new Equality(right, left);
            return !isIn(equality.local()) && Variables.isConstantPerRun(equality.outer()) ? equality : null;
        }
        return null;
    }
}

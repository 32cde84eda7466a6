package dev.gatun.optimize.scalar;

import dev.gatun.expression.Expression;
import dev.gatun.type.Lane;

/** Roughly what an expression costs for each row, in SIMD passes over a column of numbers. Reading one is a pass. */
public final class Cost {
    /** A call that runs a row at a time. */
    public static final int CALL = 5;

    private static final int STRING_TEST = 3;
    private static final int STRING_CALL = 20;

    private Cost() {}

    public static int of(Expression expression) {
        int cost = expression instanceof Expression.Input ? 1 : 0;
        boolean strings = expression.type().lane() == Lane.VIEW;
        for (Expression child : expression.children()) {
            cost += of(child);
            strings |= child.type().lane() == Lane.VIEW;
        }
        if (expression instanceof Expression.Leaf || expression instanceof Expression.Retype) {
            return cost;
        }
        if (expression instanceof Expression.ColumnCall
                || (expression instanceof Expression.Call call
                        && call.function().bulk() == null)) {
            return cost + (strings ? STRING_CALL : CALL);
        }
        int passes = expression instanceof Expression.InList list
                ? Math.min(list.values().size(), CALL)
                : 1;
        return cost + passes * (strings ? STRING_TEST : 1);
    }
}

package dev.gatun.estimate;

import java.util.function.IntUnaryOperator;
import java.util.BitSet;
import dev.gatun.expression.Expression;
import java.util.List;
/** The columns that expressions read. */
public final class Inputs {
    private Inputs() {}

    public static BitSet of(Expression expression) {
        BitSet columns = new BitSet();
        boolean _ = expression.anyMatch(node -> {
            if (node instanceof Expression.Input input) {
                columns.set(input.column());
            }
            return false;
        });
        return columns;
    }

    public static Expression renumber(Expression expression, IntUnaryOperator position) {
        return expression.rewrite(node -> node instanceof Expression.Input input
                ? new Expression.Input(position.applyAsInt(input.column()), input.type())
                : node);
    }

    public static List<Expression> conjuncts(Expression condition) {
        return condition instanceof Expression.And and ? and.children() : List.of(condition);
    }
}

package dev.gatun.optimize.scalar;

import dev.gatun.expression.Expression;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Finding and replacing the columns that expressions read. */
public final class Columns {
    /** These bound growth: a chain of projections can otherwise double an expression at each step. */
    private static final int MOST_NODES = 200;

    private static final int MOST_LEVELS = 20;

    private Columns() {}

    public static BitSet of(Expression expression) {
        BitSet columns = new BitSet();
        add(expression, columns);
        return columns;
    }

    public static void add(Expression expression, BitSet columns) {
        if (expression instanceof Expression.Input input) {
            columns.set(input.column());
        } else {
            for (Expression child : expression.children()) {
                add(child, columns);
            }
        }
    }

    /** The column whose different values the expression keeps apart, or -1. */
    public static int passedOn(Expression expression) {
        Expression operand = expression instanceof Expression.Retype retype ? retype.operand() : expression;
        return operand instanceof Expression.Input input ? input.column() : -1;
    }

    public static boolean areWithin(BitSet columns, int first, int end) {
        return columns.isEmpty() || (columns.nextSetBit(0) >= first && columns.length() <= end);
    }

    /** The columns from {@code first} on, counted from there. */
    public static BitSet from(BitSet columns, int first) {
        return columns.get(first, Math.max(first, columns.length()));
    }

    public static Expression shift(Expression expression, int by) {
        return by == 0 ? expression : renumber(expression, column -> column + by);
    }

    public static Expression renumber(Expression expression, IntUnaryOperator places) {
        return expression.rewrite(node -> {
            if (!(node instanceof Expression.Input input)) {
                return node;
            }
            int place = places.applyAsInt(input.column());
            return place == input.column() ? node : new Expression.Input(place, input.type());
        });
    }

    /** The expression with each column's definition in its place. Null if one is volatile, or it grows too large. */
    public static @Nullable Expression inline(Expression expression, List<Expression> definitions) {
        boolean grows = false;
        boolean renames = true;
        BitSet read = of(expression);
        for (int column = read.nextSetBit(0); column >= 0; column = read.nextSetBit(column + 1)) {
            Expression definition = definitions.get(column);
            if (definition.isVolatile()) {
                return null;
            }
            grows |= !(definition instanceof Expression.Leaf);
            renames &= definition instanceof Expression.Input;
        }
        Expression inlined = expression.rewrite(
                node -> node instanceof Expression.Input input ? definitions.get(input.column()) : node);
        if (grows && !isSmall(inlined)) {
            return null;
        }
        return renames ? inlined : Simplifier.simplify(inlined);
    }

    public static boolean isSmall(Expression expression) {
        return nodesLeft(expression, MOST_NODES, MOST_LEVELS) >= 0;
    }

    /** Negative, and early, once either allowance runs out. */
    private static int nodesLeft(Expression expression, int nodes, int levels) {
        int left = levels == 0 ? -1 : nodes - 1;
        List<Expression> children = expression.children();
        for (int index = 0; index < children.size() && left >= 0; index++) {
            left = nodesLeft(children.get(index), left, levels - 1);
        }
        return left;
    }
}

package dev.gatun.optimize;

import dev.gatun.expression.Expression;
import dev.gatun.optimize.scalar.Columns;
import dev.gatun.plan.LogicalPlan;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;

/**
 * A plan that has at least the columns that were wanted of the one that it replaces.
 *
 * @param places where each of those now is
 */
record Pruned(LogicalPlan plan, IntUnaryOperator places) {
    /** For a plan that has just {@code columns}, in their order. */
    static Pruned of(LogicalPlan plan, BitSet columns) {
        return of(plan, columns, _ -> -1, true);
    }

    /** Looks the places up once, so that a chain of nodes does not become a chain of functions. */
    static Pruned of(LogicalPlan plan, BitSet columns, IntUnaryOperator places) {
        return of(plan, columns, places, false);
    }

    private static Pruned of(LogicalPlan plan, BitSet columns, IntUnaryOperator places, boolean inOrder) {
        int[] table = new int[columns.length()];
        int rank = 0;
        for (int column = columns.nextSetBit(0); column >= 0; column = columns.nextSetBit(column + 1)) {
            table[column] = inOrder ? rank++ : places.applyAsInt(column);
        }
        return new Pruned(plan, column -> table[column]);
    }

    int place(int column) {
        return places.applyAsInt(column);
    }

    Expression renumber(Expression expression) {
        return Columns.renumber(expression, places);
    }

    /** With just the {@code wanted} columns, in their order. */
    LogicalPlan exactly(BitSet wanted) {
        return Trees.select(plan, wanted.stream().map(places).boxed().toList());
    }

    /** With nothing but the {@code wanted} columns, each once, for a node that stores its rows. */
    Pruned trimmed(BitSet wanted) {
        BitSet used = new BitSet();
        wanted.stream().map(places).forEach(used::set);
        if (used.cardinality() == Trees.width(plan)) {
            return this;
        }
        Pruned selected = of(Trees.select(plan, used.stream().boxed().toList()), used);
        return of(selected.plan(), wanted, column -> selected.place(place(column)));
    }
}

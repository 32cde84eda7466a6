package dev.gatun.optimize.scalar;

import dev.gatun.expression.Expression;
import dev.gatun.type.Value;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Finds the nulls that settle an expression. An answer lists sets of columns: it holds for any row in which all the
 * columns of one set are null. It may leave sets out.
 */
public final class NullRejection {
    private static final int MOST_COMBINATIONS = 16;

    private NullRejection() {}

    /** Whether the node is null whenever a child is. */
    public static boolean isStrict(Expression node) {
        return node instanceof Expression.Call
                || (node instanceof Expression.ColumnCall call
                        && call.function().isStrict())
                || node instanceof Expression.Retype
                || node instanceof Expression.Compare
                || node instanceof Expression.InRange
                || node instanceof Expression.InList
                || node instanceof Expression.Not;
    }

    /** The nulls for which a filter on {@code condition} may drop the row. */
    public static Set<BitSet> rejectedBy(Expression condition) {
        if (condition instanceof Expression.And || condition instanceof Expression.Tentative) {
            return ofAny(condition.children(), NullRejection::rejectedBy);
        }
        if (condition instanceof Expression.Or) {
            return ofAll(condition.children(), NullRejection::rejectedBy);
        }
        return nulling(condition instanceof Expression.Not(Expression.IsNull(Expression tested)) ? tested : condition);
    }

    /** The nulls that make all of {@code expressions} null. */
    public static Set<BitSet> nulling(List<Expression> expressions) {
        return ofAll(expressions, NullRejection::nulling);
    }

    public static Set<BitSet> nulling(Expression expression) {
        if (expression instanceof Expression.Input || expression instanceof Expression.Literal(Value.Null _)) {
            return Set.of(Columns.of(expression));
        }
        if (isStrict(expression)) {
            return ofAny(expression.children(), NullRejection::nulling);
        }
        List<Expression> children = expression.children();
        if (expression instanceof Expression.Case choice) {
            return nulling(children.subList(choice.conditions().size(), children.size()));
        }
        return expression instanceof Expression.Coalesce ? nulling(children) : Set.of();
    }

    private static Set<BitSet> ofAny(List<Expression> parts, Function<Expression, Set<BitSet>> answer) {
        Set<BitSet> sets = new LinkedHashSet<>();
        for (Expression part : parts) {
            sets.addAll(answer.apply(part));
        }
        return sets;
    }

    private static Set<BitSet> ofAll(List<Expression> parts, Function<Expression, Set<BitSet>> answer) {
        Set<BitSet> sets = answer.apply(parts.getFirst());
        for (int index = 1; index < parts.size() && !sets.isEmpty(); index++) {
            sets = combine(sets, answer.apply(parts.get(index)));
        }
        return sets;
    }

    private static Set<BitSet> combine(Set<BitSet> firsts, Set<BitSet> seconds) {
        Set<BitSet> combined = new LinkedHashSet<>();
        for (BitSet first : firsts) {
            for (BitSet second : seconds) {
                BitSet both = (BitSet) first.clone();
                both.or(second);
                combined.add(both);
                if (combined.size() == MOST_COMBINATIONS) {
                    return combined;
                }
            }
        }
        return combined;
    }
}

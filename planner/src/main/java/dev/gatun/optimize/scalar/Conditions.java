package dev.gatun.optimize.scalar;

import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.type.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Conditions as filters and joins use them, where null is as good as false. */
public final class Conditions {
    public static final Expression TRUE = new Expression.Literal(Value.TRUE);
    public static final Expression FALSE = new Expression.Literal(Value.FALSE);

    private Conditions() {}

    /** The conditions that are all true just when this one is, in their order. */
    public static List<Expression> conjuncts(Expression condition) {
        return conjuncts(List.of(condition));
    }

    public static List<Expression> conjuncts(List<Expression> conditions) {
        List<Expression> terms = new ArrayList<>();
        for (Expression condition : conditions) {
            addConjuncts(condition, terms);
        }
        return distinct(terms);
    }

    private static void addConjuncts(Expression condition, List<Expression> terms) {
        if (condition instanceof Expression.And) {
            for (Expression term : condition.children()) {
                addConjuncts(term, terms);
            }
        } else if (isTruthTest(condition)) {
            addConjuncts(condition.children().getFirst(), terms);
        } else if (!condition.equals(TRUE)) {
            terms.add(condition);
        }
    }

    /** Whether it only turns its first child's nulls to false. */
    private static boolean isTruthTest(Expression condition) {
        if (condition instanceof Expression.Case choice) {
            return choice.results().equals(List.of(TRUE)) && choice.otherwise().equals(FALSE);
        }
        return condition instanceof Expression.Coalesce(List<Expression> operands)
                && operands.size() == 2
                && operands.getLast().equals(FALSE);
    }

    /** The first of each, and every volatile one. */
    static List<Expression> distinct(List<Expression> terms) {
        if (terms.size() < 2) {
            return terms;
        }
        Set<Expression> seen = new HashSet<>();
        List<Expression> distinct = new ArrayList<>();
        for (Expression term : terms) {
            if (seen.add(term) || term.isVolatile()) {
                distinct.add(term);
            }
        }
        return distinct;
    }

    /** Whether it compares its first child with constants, and so says much about equal values elsewhere. */
    public static boolean isConstantTest(Expression condition) {
        return condition instanceof Expression.InList
                || condition instanceof Expression.InRange
                || (condition instanceof Expression.Compare compare
                        && compare.comparison() != Comparison.NOT_EQUAL
                        && compare.right() instanceof Expression.Literal);
    }

    /**
     * What a condition of ANDs and ORs implies about the columns from {@code first} up to {@code end} alone, which may
     * be just {@link #TRUE}. It cannot fail.
     */
    public static Expression implied(Expression condition, int first, int end) {
        if (!(condition instanceof Expression.And || condition instanceof Expression.Or)) {
            return Columns.areWithin(Columns.of(condition), first, end) && !condition.canFail() ? condition : TRUE;
        }
        List<Expression> parts = new ArrayList<>();
        for (Expression term : condition.children()) {
            parts.add(implied(term, first, end));
        }
        return Simplifier.simplifyNode(condition.withChildren(parts));
    }
}

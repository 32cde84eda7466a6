package dev.gatun.optimize.scalar;

import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Flattens AND and OR and drops their idle terms, moves NOT inward, and puts a comparison's constant on the right. */
final class SimplifyLogic {
    private SimplifyLogic() {}

    static Expression apply(Expression node) {
        return switch (node) {
            case Expression.And and -> and(and.children());
            case Expression.Or or -> or(or.children());
            case Expression.Not not -> not(not.operand());
            case Expression.Compare compare -> compare(compare);
            case Expression.Tentative(Expression condition) when !condition.canFail() -> condition;
            default -> node;
        };
    }

    static Expression and(List<Expression> terms) {
        return connect(terms, Expression.And.class, Conditions.TRUE, Conditions.FALSE, Expression.And::new);
    }

    static Expression or(List<Expression> terms) {
        return connect(terms, Expression.Or.class, Conditions.FALSE, Conditions.TRUE, Expression.Or::new);
    }

    private static Expression connect(
            List<Expression> terms,
            Class<? extends Expression> kind,
            Expression idle,
            Expression decisive,
            Function<List<Expression>, Expression> connective) {
        List<Expression> flat = new ArrayList<>();
        for (Expression term : terms) {
            if (kind.isInstance(term)) {
                flat.addAll(term.children());
            } else if (term.equals(decisive)) {
                return decisive;
            } else if (!term.equals(idle)) {
                flat.add(term);
            }
        }
        List<Expression> distinct = Conditions.distinct(flat);
        return distinct.size() > 1 ? connective.apply(distinct) : distinct.isEmpty() ? idle : distinct.getFirst();
    }

    private static Expression not(Expression operand) {
        if (operand instanceof Expression.And || operand instanceof Expression.Or) {
            List<Expression> negated = new ArrayList<>();
            for (Expression term : operand.children()) {
                negated.add(not(term));
            }
            return operand instanceof Expression.And ? or(negated) : and(negated);
        }
        if (operand instanceof Expression.Compare compare) {
            return new Expression.Compare(compare.comparison().negated(), compare.left(), compare.right());
        }
        return operand instanceof Expression.Not not ? not.operand() : new Expression.Not(operand);
    }

    private static Expression compare(Expression.Compare compare) {
        Comparison comparison = compare.comparison();
        if (compare.left() instanceof Expression.Literal constant && !(compare.right() instanceof Expression.Literal)) {
            Expression operand = compare.right();
            return compare(new Expression.Compare(comparison.mirrored(), operand, constant));
        }
        boolean withTrue = compare.right().equals(Conditions.TRUE);
        if ((comparison == Comparison.EQUAL || comparison == Comparison.NOT_EQUAL)
                && (withTrue || compare.right().equals(Conditions.FALSE))) {
            return withTrue == (comparison == Comparison.EQUAL) ? compare.left() : not(compare.left());
        }
        return compare;
    }
}

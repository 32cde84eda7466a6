package dev.gatun.optimize.scalar;

import dev.gatun.expression.Expression;

/** Applies the rules on expressions to each node, children first. Values stay the same, nulls included. */
public final class Simplifier {
    private Simplifier() {}

    public static Expression simplify(Expression expression) {
        return expression.rewrite(Simplifier::simplifyNode);
    }

    /** For a node whose children are already simple. */
    static Expression simplifyNode(Expression node) {
        if (node instanceof Expression.Leaf) {
            return node;
        }
        Expression simpler = SimplifyChoices.apply(SimplifyLogic.apply(node));
        return FoldConstants.apply(OrToInList.apply(FactorOr.apply(simpler)));
    }
}

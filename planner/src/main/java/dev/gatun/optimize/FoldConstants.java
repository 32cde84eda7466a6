package dev.gatun.optimize;

import dev.gatun.evaluate.ConstantEvaluator;
import dev.gatun.expression.Expression;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.type.Value;

/** Computes what depends on no row. What fails is left for run time, where no row may reach it. */
final class FoldConstants {
    private FoldConstants() {}

    static LogicalPlan apply(LogicalPlan plan) {
        return Expressions.replace(plan, expression -> expression.rewrite(FoldConstants::fold));
    }

    private static Expression fold(Expression node) {
        if (node instanceof Expression.Leaf
                || !node.children().stream().allMatch(Expression.Literal.class::isInstance)
                || node.isVolatile()) {
            return node;
        }
        Value value = ConstantEvaluator.tryEvaluate(node);
        return value == null ? node : new Expression.Literal(value);
    }
}

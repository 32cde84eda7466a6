package dev.gatun.optimize.scalar;

import dev.gatun.evaluate.ConstantEvaluator;
import dev.gatun.expression.Expression;
import dev.gatun.function.Constants;
import dev.gatun.type.Type;
import dev.gatun.type.Value;

/** Computes what depends on no row. What fails is left for run time, where no row may reach it. */
final class FoldConstants {
    private FoldConstants() {}

    static Expression apply(Expression node) {
        if (node instanceof Expression.Leaf) {
            return node;
        }
        boolean constant = true;
        for (Expression child : node.children()) {
            if (child instanceof Expression.Literal(Value.Null _) && NullRejection.isStrict(node)) {
                return Constants.nullOf(node.type());
            }
            constant &= child instanceof Expression.Literal;
        }
        if (node instanceof Expression.Retype(Expression operand, Type type) && type.equals(operand.type())) {
            return operand;
        }
        Value value = constant && !node.isVolatile() ? ConstantEvaluator.tryEvaluate(node) : null;
        return value == null ? node : new Expression.Literal(value);
    }
}

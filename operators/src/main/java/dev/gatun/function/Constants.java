package dev.gatun.function;

import dev.gatun.evaluate.ConstantEvaluator;
import dev.gatun.expression.Expression;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import org.jspecify.annotations.Nullable;

/** Constant expressions, and their values while a call is being bound. */
public final class Constants {
    private Constants() {}

    public static Expression nullOf(Type type) {
        return new Expression.Literal(new Value.Null(type));
    }

    static Expression of(Type type, long bits) {
        return new Expression.Literal(Value.of(type, bits));
    }

    static Expression of(String text) {
        return new Expression.Literal(Value.of(text));
    }

    public static boolean isConstant(Expression expression) {
        return !expression.anyMatch(node -> node instanceof Expression.Input) && !expression.isVolatile();
    }

    /** The value of a constant. Null for any other expression, and for one that is left to the query. */
    public static @Nullable Value tryValue(Expression expression) {
        return isConstant(expression) ? ConstantEvaluator.tryEvaluate(expression) : null;
    }

    static Value value(Expression constant) {
        return constant instanceof Expression.Literal(Value value) ? value : ConstantEvaluator.evaluate(constant);
    }
}

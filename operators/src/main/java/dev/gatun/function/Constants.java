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

    public static Expression of(Type type, long bits) {
        return new Expression.Literal(Value.of(type, bits));
    }

    public static Expression of(String text) {
        return new Expression.Literal(Value.of(text));
    }

    /** Zero or the empty string, of a type that is neither nested nor NULL. */
    static Expression zeroOf(Type type) {
        return new Expression.Literal(
                switch (type.lane()) {
                    case VIEW -> new Value.Bytes(type, new byte[0]);
                    case FLOAT, DOUBLE -> new Value.Floating(type, 0);
                    default -> Value.of(type, 0);
                });
    }

    public static boolean isConstant(Expression expression) {
        return !expression.anyMatch(node -> node instanceof Expression.Input) && !expression.isVolatile();
    }

    /** The value of a constant. Null for any other expression, and for one that is left to the query. */
    public static @Nullable Value tryValue(Expression expression) {
        return isConstant(expression) ? ConstantEvaluator.tryEvaluate(expression) : null;
    }

    public static Value value(Expression constant) {
        return constant instanceof Expression.Literal(Value value) ? value : ConstantEvaluator.evaluate(constant);
    }
}

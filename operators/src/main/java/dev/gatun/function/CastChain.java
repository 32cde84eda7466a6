package dev.gatun.function;

import dev.gatun.expression.Expression;
import dev.gatun.loop.ScalarFunction;
import dev.gatun.loop.ScalarFunction.Behavior;
import dev.gatun.text.CastStep;
import dev.gatun.type.Type;
import java.util.List;

/** Makes the calls that one cast to {@code target} consists of. With {@code orNull} a failure gives null. */
public record CastChain(Type target, boolean orNull) {
    Expression total(Expression operand, Type result, Class<?> owner, String method, Object... constants) {
        return new Expression.Call(
                ScalarFunction.of("CAST", result, Behavior.TOTAL, owner, method, constants), List.of(operand));
    }

    /** A step whose method takes a {@link CastStep} first, through which it fails. */
    Expression checked(Expression operand, Type result, Class<?> owner, String method, Object... constants) {
        Object[] all = new Object[constants.length + 1];
        all[0] = new CastStep(operand.type(), target, orNull);
        System.arraycopy(constants, 0, all, 1, constants.length);
        ScalarFunction function = orNull
                ? ScalarFunction.of("TRY_CAST", result, Behavior.TOTAL, owner, method, all)
                : ScalarFunction.of("CAST", result, Behavior.CAN_FAIL, owner, method, all);
        return new Expression.Call(function, List.of(operand));
    }

    public static Expression retype(Expression operand, Type type) {
        return operand.type().equals(type) ? operand : new Expression.Retype(operand, type);
    }

    /** How the names of methods call a lane. */
    public static String laneName(Type type) {
        return switch (type.lane()) {
            case BIT -> "Bit";
            case INT -> "Int";
            case LONG -> "Long";
            case INT128 -> "Wide";
            case FLOAT -> "Float";
            case DOUBLE -> "Double";
            case VIEW -> "Bytes";
        };
    }
}

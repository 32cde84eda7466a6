package dev.gatun.function.library;

import static dev.gatun.function.Parameter.ANY;
import static dev.gatun.function.Parameter.COMMON;

import dev.gatun.expression.Expression;
import dev.gatun.function.CastChain;
import dev.gatun.function.Casts;
import dev.gatun.function.Constants;
import dev.gatun.function.FunctionRegistry;
import dev.gatun.function.Invocation;
import dev.gatun.function.NumberCasts;
import dev.gatun.function.Repetition;
import dev.gatun.function.number.Choices;
import dev.gatun.function.time.Intervals;
import dev.gatun.loop.ScalarFunction;
import dev.gatun.loop.ScalarFunction.Behavior;
import dev.gatun.scalar.ExactTypes;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Resolution;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.util.List;
import java.util.stream.Stream;

/** The functions that take any type. */
public final class ChoiceFunctions {
    private ChoiceFunctions() {}

    static void define(FunctionRegistry table) {
        table.defineVariadic("coalesce", COMMON).bind(call -> new Expression.Coalesce(call.arguments()));
        table.define("ifnull", COMMON, COMMON).bind(call -> new Expression.Coalesce(call.arguments()));
        table.defineVariadic("greatest", COMMON).bind(call -> extreme(call, call.arguments(), 1));
        table.defineVariadic("least", COMMON).bind(call -> extreme(call, call.arguments(), -1));
        table.define("typeof", ANY).bind(call -> Constants.of(typeName(call.type(0))));
    }

    /** BETWEEN for numbers, computing the operand once. The bounds are of the common type, and not null. */
    public static Expression between(Expression operand, Expression low, Expression high, Casts casts) {
        List<Expression> arguments = Stream.of(casts.toCompare(operand, low.type()), low, high)
                .map(each -> widest(each, casts))
                .toList();
        return call("between", PrimitiveType.BOOLEAN, "between", arguments);
    }

    /** {@code nullif} for numbers, computing the operand once. The other is of the common type, and not null. */
    public static Expression nullIf(Expression operand, Expression unwanted, Casts casts) {
        Expression value = widest(casts.cast(operand, unwanted.type()), casts);
        return casts.cast(
                call("nullif", value.type(), "nullIf", List.of(value, widest(unwanted, casts))), operand.type());
    }

    private static Expression widest(Expression number, Casts casts) {
        return ExactTypes.isExact(number.type())
                ? NumberCasts.inWideLane(number)
                : casts.cast(number, PrimitiveType.DOUBLE);
    }

    private static Expression call(String name, Type result, String verb, List<Expression> arguments) {
        String method = verb + CastChain.laneName(arguments.getFirst().type());
        return new Expression.Call(ScalarFunction.of(name, result, Behavior.TOTAL, Choices.class, method), arguments);
    }

    /** Nulls are passed over. Halving the list keeps the repetition that this needs to the square of its length. */
    private static Expression extreme(Invocation call, List<Expression> operands, int direction) {
        Type type = call.type(0);
        if (operands.size() == 1 || type == PrimitiveType.NULL) {
            return operands.getFirst();
        }
        int middle = operands.size() / 2;
        Expression left = extreme(call, operands.subList(0, middle), direction);
        Expression right = extreme(call, operands.subList(middle, operands.size()), direction);
        Invocation pair = call.with(orElse(left, right, call.name()), orElse(right, left, call.name()));
        return type == PrimitiveType.INTERVAL
                ? pair.total(type, Intervals.class, "extreme", direction)
                : pair.total(type, Choices.class, "extreme" + CastChain.laneName(type), direction);
    }

    private static Expression orElse(Expression first, Expression second, String name) {
        return first instanceof Expression.Literal(Value value) && !(value instanceof Value.Null)
                ? first
                : new Expression.Coalesce(List.of(first, Repetition.bounded(second, name)));
    }

    private static String typeName(Type type) {
        if (type instanceof TimestampType(Resolution resolution, String zone)
                && zone != null
                && resolution == Resolution.MICROSECOND) {
            return "TIMESTAMP WITH TIME ZONE";
        }
        return type == PrimitiveType.NULL ? "\"NULL\"" : type.toString();
    }
}

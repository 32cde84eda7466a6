package dev.gatun.function.library.math;

import static dev.gatun.function.Parameter.BIGINT;
import static dev.gatun.function.Parameter.DECIMAL;
import static dev.gatun.function.Parameter.DOUBLE;
import static dev.gatun.function.Parameter.FLOAT;
import static dev.gatun.function.Parameter.HUGEINT;
import static dev.gatun.function.Parameter.INTEGER;
import static dev.gatun.function.Parameter.SMALLINT;
import static dev.gatun.function.Parameter.TINYINT;
import static dev.gatun.function.Parameter.UBIGINT;
import static dev.gatun.function.Parameter.UINTEGER;
import static dev.gatun.function.Parameter.USMALLINT;
import static dev.gatun.function.Parameter.UTINYINT;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Expression;
import dev.gatun.function.CastChain;
import dev.gatun.function.FunctionRegistry;
import dev.gatun.function.Invocation;
import dev.gatun.function.NumberCasts;
import dev.gatun.function.Operation;
import dev.gatun.function.Parameter;
import dev.gatun.function.number.Floats;
import dev.gatun.function.number.Integers;
import dev.gatun.function.number.WideIntegers;
import dev.gatun.kernel.Arithmetic;
import dev.gatun.loop.ScalarFunction;
import dev.gatun.loop.ScalarFunction.Behavior;
import dev.gatun.scalar.ExactRange;
import dev.gatun.scalar.ExactTypes;
import dev.gatun.type.DecimalType;
import dev.gatun.type.Lane;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;

/** The arithmetic operators on numbers, and the types of their results. */
final class ArithmeticOperators {
    static final List<Parameter> SIGNED = List.of(TINYINT, SMALLINT, INTEGER, BIGINT);
    static final List<Parameter> UNSIGNED = List.of(UTINYINT, USMALLINT, UINTEGER, UBIGINT);

    private ArithmeticOperators() {}

    static void define(FunctionRegistry table) {
        for (Parameter type : Stream.concat(SIGNED.stream(), UNSIGNED.stream()).toList()) {
            table.define("+", type, type).bind(call -> inBulk(checked(call, "add"), Arithmetic.ADD));
            table.define("-", type, type).bind(call -> inBulk(checked(call, "subtract"), Arithmetic.SUBTRACT));
            table.define("*", type, type).bind(call -> inBulk(checked(call, "multiply"), Arithmetic.MULTIPLY));
            table.define("//", type, type).bind(ArithmeticOperators::divide);
            table.define("% mod", type, type).bind(ArithmeticOperators::remainder);
            defineSigns(table, type);
        }
        for (Parameter type : List.of(HUGEINT, DECIMAL)) {
            table.define("+", type, type).bind(call -> inBulk(addDecimals(call, "add"), Arithmetic.ADD));
            table.define("-", type, type).bind(call -> inBulk(addDecimals(call, "subtract"), Arithmetic.SUBTRACT));
            table.define("*", type, type).bind(call -> inBulk(multiplyDecimals(call), Arithmetic.MULTIPLY));
            table.define("% mod", type, type).bind(ArithmeticOperators::remainderOfDecimals);
            defineSigns(table, type);
        }
        table.define("//", HUGEINT, HUGEINT).bind(ArithmeticOperators::divide);
        for (Parameter type : List.of(FLOAT, DOUBLE)) {
            String lane = CastChain.laneName(type.type());
            table.define("+", type, type)
                    .bind(call -> inBulk(call.total(type.type(), Floats.class, "add" + lane), Arithmetic.ADD));
            table.define("-", type, type)
                    .bind(call ->
                            inBulk(call.total(type.type(), Floats.class, "subtract" + lane), Arithmetic.SUBTRACT));
            table.define("*", type, type)
                    .bind(call ->
                            inBulk(call.total(type.type(), Floats.class, "multiply" + lane), Arithmetic.MULTIPLY));
            table.define("/", type, type)
                    .bind(call -> inBulk(call.total(type.type(), Floats.class, "divide" + lane), Arithmetic.DIVIDE));
            table.define("//", type, type).checked(type, Floats.class, "quotient" + lane);
            table.define("% mod", type, type).total(type, Floats.class, "remainder" + lane);
            defineSigns(table, type);
        }
    }

    /** Lets a SIMD kernel stand in for the call, if its lane has one and its type's range is about zero. */
    private static Expression inBulk(Expression bound, Arithmetic operation) {
        if (!(bound instanceof Expression.Call call) || call.type().lane() == Lane.INT128) {
            return bound;
        }
        int safeBits = Integer.MAX_VALUE;
        if (call.function().canFail()) {
            ExactRange range = ExactRange.of(call.type());
            if (range.leastLow() == 0) {
                return bound;
            }
            safeBits = Long.SIZE - 1 - Long.numberOfLeadingZeros(range.greatestLow());
        }
        return new Expression.Call(
                call.function().withBulk(new ScalarFunction.Bulk(operation, safeBits)), call.children());
    }

    private static void defineSigns(FunctionRegistry table, Parameter type) {
        table.define("+", type).bind(call -> call.argument(0));
        table.define("-", type).bind(call -> changeSign(call, "negate"));
        table.define("abs @", type).bind(call -> changeSign(call, "abs"));
    }

    private static Expression changeSign(Invocation call, String verb) {
        Type type = call.type(0);
        return switch (type.lane()) {
            case FLOAT, DOUBLE -> call.total(type, Floats.class, verb + CastChain.laneName(type));
            case INT128 ->
                verb.equals("abs")
                        ? call.total(type, WideIntegers.class, verb)
                        : call.checked(type, WideIntegers.class, verb, ExactRange.of(type));
            default -> call.checked(type, Integers.class, verb + CastChain.laneName(type), ExactRange.of(type));
        };
    }

    private static Expression checked(Invocation call, String verb) {
        Type type = call.type(0);
        return type.lane() == Lane.INT128
                ? call.checked(type, WideIntegers.class, verb + "WideWide", ExactRange.of(type))
                : call.checked(type, Integers.class, verb + CastChain.laneName(type), ExactRange.of(type));
    }

    private static Expression divide(Invocation call) {
        Type type = call.type(0);
        Operation operation = call.operation(type);
        String method = "divide" + CastChain.laneName(type);
        return type.lane() == Lane.INT128
                ? call.apply(dividing(call), type, WideIntegers.class, "divide", operation)
                : call.apply(dividing(call), type, Integers.class, method, operation, ExactRange.of(type));
    }

    private static Expression remainder(Invocation call) {
        Type type = call.type(0);
        Operation operation = call.operation(type);
        return type.lane() == Lane.INT128
                ? call.apply(dividing(call), type, WideIntegers.class, "remainder", operation)
                : call.apply(dividing(call), type, Integers.class, "remainder" + CastChain.laneName(type), operation);
    }

    private static Behavior dividing(Invocation call) {
        return call.argument(1) instanceof Expression.Literal(Value.Integral(Type _, BigInteger divisor))
                        && divisor.signum() > 0
                ? Behavior.TOTAL
                : Behavior.CAN_FAIL;
    }

    private static Expression addDecimals(Invocation call, String verb) {
        int scale = greaterScale(call);
        int digits = Math.min(greaterWholeDigits(call) + scale + 1, DecimalType.MAX_PRECISION);
        DecimalType result = new DecimalType(digits, scale);
        Invocation aligned = call.with(atScale(call, 0, scale), atScale(call, 1, scale));
        return result.lane() == Lane.LONG ? aligned.total(result, Integers.class, verb) : wide(aligned, verb, result);
    }

    private static Expression multiplyDecimals(Invocation call) {
        DecimalType left = (DecimalType) call.type(0);
        DecimalType right = (DecimalType) call.type(1);
        int scale = left.scale() + right.scale();
        int digits = left.precision() + right.precision();
        if (scale > DecimalType.MAX_PRECISION) {
            throw new GatunException(
                    ErrorCode.OVERFLOW,
                    left + " * " + right + " has " + scale + " places, and the most is 38; cast an operand");
        }
        Invocation narrow = call.with(atScale(call, 0, left.scale()), atScale(call, 1, right.scale()));
        if (digits <= DecimalType.MAX_LONG_PRECISION) {
            return narrow.total(new DecimalType(digits, scale), Integers.class, "multiply");
        }
        if (left.lane() == Lane.LONG && right.lane() == Lane.LONG && scale < DecimalType.MAX_LONG_PRECISION) {
            DecimalType result = new DecimalType(DecimalType.MAX_LONG_PRECISION, scale);
            return narrow.checked(result, Integers.class, "multiplyDecimal");
        }
        return wide(narrow, "multiply", new DecimalType(Math.min(digits, DecimalType.MAX_PRECISION), scale));
    }

    private static Expression remainderOfDecimals(Invocation call) {
        int scale = greaterScale(call);
        int digits = greaterWholeDigits(call) + scale;
        Type type = digits > DecimalType.MAX_PRECISION ? PrimitiveType.DOUBLE : new DecimalType(digits, scale);
        Invocation alike = call.converted(type);
        return type == PrimitiveType.DOUBLE ? alike.total(type, Floats.class, "remainderDouble") : remainder(alike);
    }

    private static Expression wide(Invocation call, String verb, DecimalType result) {
        String method = verb + CastChain.laneName(call.type(0)) + CastChain.laneName(call.type(1));
        if (method.endsWith("LongLong")) {
            return call.total(result, WideIntegers.class, method);
        }
        // The methods report both operands as 128 bits, whichever way they were given.
        List<Type> reported = call.arguments().stream()
                .map(operand -> NumberCasts.inWideLane(operand).type())
                .toList();
        Operation operation = new Operation(call.name(), reported, result);
        return call.canFail(result, WideIntegers.class, method, operation, ExactRange.of(result));
    }

    /** An operand at a scale no smaller than its own, in the long lane if its type allows. */
    private static Expression atScale(Invocation call, int index, int scale) {
        Expression operand = NumberCasts.narrowest(call.argument(index));
        if (ExactTypes.scale(operand.type()) == scale) {
            return NumberCasts.atLeastLong(operand);
        }
        int digits = Math.min(ExactTypes.wholeDigits(operand.type()) + scale, DecimalType.MAX_PRECISION);
        return call.casts().cast(operand, new DecimalType(digits, scale));
    }

    private static int greaterScale(Invocation call) {
        return Math.max(ExactTypes.scale(call.type(0)), ExactTypes.scale(call.type(1)));
    }

    private static int greaterWholeDigits(Invocation call) {
        return Math.max(ExactTypes.wholeDigits(call.type(0)), ExactTypes.wholeDigits(call.type(1)));
    }
}

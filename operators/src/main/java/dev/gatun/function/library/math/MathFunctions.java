package dev.gatun.function.library.math;

import static dev.gatun.function.Parameter.BIGINT;
import static dev.gatun.function.Parameter.BOOLEAN;
import static dev.gatun.function.Parameter.DECIMAL;
import static dev.gatun.function.Parameter.DOUBLE;
import static dev.gatun.function.Parameter.FLOAT;
import static dev.gatun.function.Parameter.HUGEINT;
import static dev.gatun.function.Parameter.INTEGER;
import static dev.gatun.function.Parameter.SMALLINT;
import static dev.gatun.function.Parameter.TINYINT;

import dev.gatun.expression.Expression;
import dev.gatun.function.CastChain;
import dev.gatun.function.Constants;
import dev.gatun.function.FunctionRegistry;
import dev.gatun.function.Invocation;
import dev.gatun.function.Operation;
import dev.gatun.function.Parameter;
import dev.gatun.function.number.Analysis;
import dev.gatun.function.number.Chance;
import dev.gatun.function.number.Floats;
import dev.gatun.function.number.Integers;
import dev.gatun.function.number.Rounding;
import dev.gatun.function.number.WideIntegers;
import dev.gatun.scalar.ExactRange;
import dev.gatun.scalar.ExactTypes;
import dev.gatun.type.DecimalType;
import dev.gatun.type.Lane;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;

/** Rounding and the functions of analysis. */
final class MathFunctions {
    private MathFunctions() {}

    static void define(FunctionRegistry table) {
        table.define("sign", DOUBLE).total(TINYINT, Floats.class, "sign");
        for (String name : "sqrt cbrt exp log10 sin cos tan asin acos atan sinh cosh tanh".split(" ", -1)) {
            table.define(name, DOUBLE).total(DOUBLE, Math.class, name);
        }
        for (String name : "log2 cot asinh acosh atanh gamma lgamma degrees radians".split(" ", -1)) {
            table.define(name, DOUBLE).total(DOUBLE, Analysis.class, name);
        }
        table.define("power pow ^ **", DOUBLE, DOUBLE).total(DOUBLE, Floats.class, "power");
        table.define("ln", DOUBLE).total(DOUBLE, Math.class, "log");
        table.define("log", DOUBLE).total(DOUBLE, Math.class, "log10");
        table.define("log", DOUBLE, DOUBLE).total(DOUBLE, Analysis.class, "log");
        table.define("atan2", DOUBLE, DOUBLE).total(DOUBLE, Math.class, "atan2");
        table.define("pi").total(DOUBLE, Analysis.class, "pi");
        table.define("even", DOUBLE).total(DOUBLE, Floats.class, "even");
        table.define("signbit", DOUBLE).total(BOOLEAN, Floats.class, "signBit");
        for (Parameter type : List.of(FLOAT, DOUBLE)) {
            String lane = CastChain.laneName(type.type());
            table.define("fdiv", type, type).total(type, Floats.class, "floorDivide" + lane);
            table.define("fmod", type, type).total(type, Floats.class, "floorRemainder" + lane);
            table.define("nextafter", type, type).total(type, Floats.class, "nextAfter" + lane);
        }
        table.define("isnan", DOUBLE).total(BOOLEAN, Floats.class, "isNan");
        table.define("isinf", DOUBLE).total(BOOLEAN, Floats.class, "isInfinite");
        table.define("isfinite", DOUBLE).total(BOOLEAN, Floats.class, "isFinite");
        RandomFunctions.define(table, new Chance());

        for (Parameter type : List.of(FLOAT, DOUBLE, DECIMAL)) {
            table.define("floor", type).bind(call -> round(call, RoundingMode.FLOOR));
            table.define("ceil ceiling", type).bind(call -> round(call, RoundingMode.CEILING));
        }
        for (Parameter type : List.of(TINYINT, SMALLINT, INTEGER, BIGINT, HUGEINT, FLOAT, DOUBLE, DECIMAL)) {
            defineRounding(table, "round", type, RoundingMode.HALF_UP);
            table.define("round_even roundbankers", type, INTEGER).bind(call -> round(call, RoundingMode.HALF_EVEN));
            defineRounding(table, "trunc", type, RoundingMode.DOWN);
        }
        for (Parameter type : ArithmeticOperators.UNSIGNED) {
            defineRounding(table, "trunc", type, RoundingMode.DOWN);
        }
    }

    private static void defineRounding(FunctionRegistry table, String name, Parameter type, RoundingMode mode) {
        table.define(name, type).bind(call -> round(call, mode));
        table.define(name, type, INTEGER).bind(call -> round(call, mode));
    }

    private static Expression round(Invocation call, RoundingMode mode) {
        Type type = call.type(0);
        if (!ExactTypes.isExact(type)) {
            return roundFloating(call, mode);
        }
        boolean hasPlaces = call.arguments().size() == 2;
        if (type instanceof DecimalType || type == PrimitiveType.UBIGINT) {
            Value places = hasPlaces ? call.constant(1, "the number of places") : Value.of(PrimitiveType.INTEGER, 0);
            return places instanceof Value.Integral(Type _, BigInteger count)
                    ? call.casts().cast(roundDecimal(call, count.intValue(), mode), resultOf(type, count.intValue()))
                    : Constants.nullOf(type);
        }
        if (!hasPlaces) {
            return call.argument(0);
        }
        Invocation widened = call.with(call.casts().cast(call.argument(0), PrimitiveType.BIGINT), call.argument(1));
        Operation operation = widened.operation(type);

        return call.casts()
                .cast(
                        widened.canFail(
                                PrimitiveType.BIGINT, Integers.class, "round", operation, ExactRange.of(type), mode),
                        type);
    }

    private static Type resultOf(Type type, int places) {
        return type instanceof DecimalType(int precision, int scale)
                ? new DecimalType(precision, Math.clamp(places, 0, scale))
                : type;
    }

    private static Expression roundDecimal(Invocation call, int places, RoundingMode mode) {
        Expression operand = call.argument(0);
        DecimalType type = ExactTypes.asDecimal(operand.type());
        if (places >= type.scale()) {
            return operand;
        }
        Type result = resultOf(type, places);
        if (places < type.scale() - type.precision()) {
            // Every digit goes, and none of them can carry.
            return new Expression.Case(
                    List.of(new Expression.IsNull(operand)),
                    List.of(Constants.nullOf(result)),
                    Constants.of(result, 0));
        }
        Rounding rounding = Rounding.of(ExactTypes.powerOfTen(type.scale() - places), mode);
        Class<?> owner = type.lane() == Lane.LONG ? Integers.class : WideIntegers.class;
        Expression units = call.with(operand).total(result, owner, "dropDigits", rounding);
        if (places >= 0) {
            return units;
        }
        // Rounding to tens can carry into a digit that the type lacks.
        Invocation product =
                call.with(units, new Expression.Literal(new Value.Integral(result, ExactTypes.powerOfTen(-places))));
        Operation operation = new Operation("*", List.of(result, result), result);
        String method = type.lane() == Lane.LONG ? "multiplyLong" : "multiplyWideWide";
        return product.canFail(result, owner, method, operation, ExactRange.of(result));
    }

    private static Expression roundFloating(Invocation call, RoundingMode mode) {
        Expression value = call.casts().cast(call.argument(0), PrimitiveType.DOUBLE);
        String method = call.name().equals("ceiling") ? "ceil" : call.name();
        Expression rounded = call.arguments().size() == 1
                ? call.with(value).total(PrimitiveType.DOUBLE, Floats.class, method)
                : call.with(value, call.argument(1)).total(PrimitiveType.DOUBLE, Floats.class, "roundToPlaces", mode);
        return call.casts().cast(rounded, call.type(0));
    }
}

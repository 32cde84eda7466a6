package dev.gatun.function.library.math;

import static dev.gatun.function.Parameter.BIGINT;
import static dev.gatun.function.Parameter.HUGEINT;
import static dev.gatun.function.Parameter.INTEGER;

import dev.gatun.expression.Expression;
import dev.gatun.function.CastChain;
import dev.gatun.function.FunctionRegistry;
import dev.gatun.function.Invocation;
import dev.gatun.function.Parameter;
import dev.gatun.function.number.Bitwise;
import dev.gatun.function.number.Counting;
import dev.gatun.scalar.ExactRange;
import dev.gatun.scalar.ExactTypes;
import dev.gatun.type.DecimalType;
import dev.gatun.type.Lane;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The operators on bits, and the functions that only integers have. */
final class IntegerFunctions {
    private IntegerFunctions() {}

    static void define(FunctionRegistry table) {
        List<Parameter> signed = new ArrayList<>(ArithmeticOperators.SIGNED);
        signed.add(HUGEINT);
        for (Parameter type : Stream.concat(signed.stream(), ArithmeticOperators.UNSIGNED.stream())
                .toList()) {
            table.define("& | xor << >>", type, type).bind(IntegerFunctions::operate);
            table.define("~", type).bind(IntegerFunctions::invert);
        }
        for (Parameter type : signed) {
            table.define("bit_count", type).bind(IntegerFunctions::countBits);
        }
        for (Parameter type : List.of(BIGINT, HUGEINT)) {
            table.define("gcd greatest_common_divisor lcm least_common_multiple", type, type)
                    .bind(IntegerFunctions::common);
        }
        table.define("factorial !__postfix", INTEGER)
                .bind(call -> call.named("factorial").checked(DecimalType.WIDEST_INTEGER, Counting.class, "factorial"));
        table.define("binom", INTEGER, INTEGER).checked(HUGEINT, Counting.class, "binom");
    }

    private static Expression operate(Invocation call) {
        Type type = call.type(0);
        String lane = CastChain.laneName(type);
        if (call.name().equals(">>")) {
            return call.total(type, Bitwise.class, "right" + lane, bits(type));
        }
        String verb = switch (call.name()) {
            case "&" -> "and";
            case "|" -> "or";
            case "<<" -> "left";
            default -> "xor";
        };
        return verb.equals("left") || type.lane() == Lane.INT128
                ? call.checked(type, Bitwise.class, verb + lane, ExactRange.of(type))
                : call.total(type, Bitwise.class, verb + lane);
    }

    private static Expression invert(Invocation call) {
        Type type = call.type(0);
        BigInteger ones = ExactTypes.least(type).signum() < 0 ? BigInteger.valueOf(-1) : ExactTypes.greatest(type);
        return operate(call.with(call.argument(0), new Expression.Literal(new Value.Integral(type, ones)))
                .named("xor"));
    }

    private static Expression countBits(Invocation call) {
        Type type = call.type(0);
        return type.lane() == Lane.INT128
                ? call.checked(PrimitiveType.TINYINT, Bitwise.class, "countWide")
                : call.total(PrimitiveType.TINYINT, Bitwise.class, "count" + CastChain.laneName(type), bits(type));
    }

    private static Expression common(Invocation call) {
        String method = call.name().startsWith("g") ? "gcd" : "lcm";
        Expression result = call.converted(PrimitiveType.BIGINT).checked(PrimitiveType.BIGINT, Counting.class, method);
        return call.casts().cast(result, call.type(0));
    }

    private static int bits(Type type) {
        return ExactTypes.greatest(type).subtract(ExactTypes.least(type)).bitLength();
    }
}

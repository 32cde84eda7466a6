package dev.gatun.function.library.time;

import static dev.gatun.function.Parameter.BIGINT;
import static dev.gatun.function.Parameter.DOUBLE;
import static dev.gatun.function.Parameter.INTERVAL;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Expression;
import dev.gatun.function.Casts;
import dev.gatun.function.FunctionRegistry;
import dev.gatun.function.Invocation;
import dev.gatun.function.Operation;
import dev.gatun.function.Parameter;
import dev.gatun.function.number.Floats;
import dev.gatun.function.time.Intervals;
import dev.gatun.loop.ScalarFunction;
import dev.gatun.loop.ScalarFunction.Behavior;
import dev.gatun.scalar.DatePart;
import dev.gatun.scalar.ExactTypes;
import dev.gatun.type.PrimitiveType;
import java.util.EnumSet;
import java.util.List;

/** Making intervals, and arithmetic on them. */
public final class IntervalFunctions {
    private IntervalFunctions() {}

    static void define(FunctionRegistry table) {
        table.define("+", INTERVAL, INTERVAL).checked(INTERVAL, Intervals.class, "add", 1);
        table.define("-", INTERVAL, INTERVAL).checked(INTERVAL, Intervals.class, "add", -1);
        table.define("-", INTERVAL).checked(INTERVAL, Intervals.class, "negate");
        table.define("/", INTERVAL, DOUBLE).checked(INTERVAL, Intervals.class, "scale", true);
        table.define("normalized_interval", INTERVAL).checked(INTERVAL, Intervals.class, "normalize");
        for (DatePart unit : EnumSet.range(DatePart.MILLENNIUM, DatePart.MICROSECOND)) {
            boolean fractional = takesFraction(unit);
            table.define(nameOf(unit), fractional ? DOUBLE : BIGINT)
                    .checked(INTERVAL, Intervals.class, fractional ? "ofAmount" : "ofCount", unit);
        }
        for (Parameter factor : List.of(BIGINT, DOUBLE)) {
            table.define("*", INTERVAL, factor).bind(IntervalFunctions::multiply);
            table.define("*", factor, INTERVAL).bind(call -> multiply(call.swapped()));
        }
    }

    /** {@code INTERVAL amount unit}. Only seconds and milliseconds keep the amount's fraction. */
    public static Expression ofUnit(Expression amount, String unitName, Casts casts) {
        DatePart unit = DatePart.named(unitName);
        if (!unit.isUnit()) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, "\"" + unitName + "\" is not a unit of an interval");
        }
        if (!ExactTypes.isInteger(amount.type()) && takesFraction(unit)) {
            return make(casts.cast(amount, PrimitiveType.DOUBLE), unit, "ofAmount");
        }
        Expression whole = amount;
        if (!ExactTypes.isInteger(amount.type())) {
            ScalarFunction trunc =
                    ScalarFunction.of("trunc", PrimitiveType.DOUBLE, Behavior.TOTAL, Floats.class, "trunc");
            whole = new Expression.Call(trunc, List.of(casts.cast(amount, PrimitiveType.DOUBLE)));
        }
        return make(casts.cast(whole, PrimitiveType.BIGINT), unit, "ofCount");
    }

    private static boolean takesFraction(DatePart unit) {
        return unit == DatePart.SECOND || unit == DatePart.MILLISECOND;
    }

    private static String nameOf(DatePart unit) {
        return "to_" + unit.spellings().get(1);
    }

    private static Expression make(Expression amount, DatePart unit, String method) {
        String name = nameOf(unit);
        Operation operation = new Operation(name, List.of(amount.type()), PrimitiveType.INTERVAL);
        return new Expression.Call(
                ScalarFunction.of(
                        name, PrimitiveType.INTERVAL, Behavior.CAN_FAIL, Intervals.class, method, operation, unit),
                List.of(amount));
    }

    private static Expression multiply(Invocation call) {
        return call.type(1) == PrimitiveType.BIGINT
                ? call.checked(PrimitiveType.INTERVAL, Intervals.class, "multiply")
                : call.checked(PrimitiveType.INTERVAL, Intervals.class, "scale", false);
    }
}

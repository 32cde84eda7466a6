package dev.gatun.function;

import dev.gatun.expression.Expression;
import dev.gatun.function.number.Floats;
import dev.gatun.function.number.Integers;
import dev.gatun.function.number.Means;
import dev.gatun.function.time.Intervals;
import dev.gatun.loop.ScalarFunction;
import dev.gatun.loop.ScalarFunction.Behavior;
import dev.gatun.scalar.ExactTypes;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;

/** The arithmetic that turns sums and counts into averages. A sum over no values is null, and so is its average. */
public final class Averages {
    private Averages() {}

    public static Expression countOfValues(Expression rows, Expression nulls) {
        return call("-", PrimitiveType.BIGINT, Integers.class, "subtract", List.of(rows, nulls));
    }

    public static Expression ofNumbers(Expression sum, Expression count, Casts casts) {
        Type type = PrimitiveType.DOUBLE;
        if (sum.type().equals(type)) {
            return call("/", type, Floats.class, "divideDouble", List.of(sum, casts.cast(count, type)));
        }
        BigInteger unit = ExactTypes.powerOfTen(ExactTypes.scale(sum.type()));
        return call(
                "/", type, Means.class, "ofExact", List.of(sum, count), NumberCasts.highWord(unit), unit.longValue());
    }

    /** Of times or timestamps, from the sum of their ticks. */
    public static Expression ofTicks(Expression sum, Expression count, Type result) {
        return call("/", result, Means.class, "ofLongs", List.of(sum, count));
    }

    /** An interval's months, days and nanoseconds, which are summed apart. */
    public static List<Expression> fields(Expression interval) {
        List<Expression> operand = List.of(interval);
        return List.of(
                call("months", PrimitiveType.INTEGER, Intervals.class, "monthsField", operand),
                call("days", PrimitiveType.INTEGER, Intervals.class, "daysField", operand),
                call("nanoseconds", PrimitiveType.BIGINT, Intervals.class, "nanosField", operand));
    }

    /** From the sums of the {@link #fields}. */
    public static Expression ofIntervals(List<Expression> sums, Expression count) {
        Operation operation = new Operation("avg", List.of(), PrimitiveType.INTERVAL);
        return new Expression.Call(
                ScalarFunction.of("/", PrimitiveType.INTERVAL, Behavior.CAN_FAIL, Intervals.class, "mean", operation),
                Stream.concat(sums.stream(), Stream.of(count)).toList());
    }

    private static Expression call(
            String name, Type result, Class<?> owner, String method, List<Expression> arguments, Object... constants) {
        return new Expression.Call(
                ScalarFunction.of(name, result, Behavior.TOTAL, owner, method, constants), arguments);
    }
}

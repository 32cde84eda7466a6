package dev.gatun.typing;

import dev.gatun.aggregate.holistic.Fraction;
import dev.gatun.aggregate.holistic.Fractions;
import dev.gatun.aggregate.holistic.Quantile;
import dev.gatun.aggregate.sketch.ApproxQuantile;
import dev.gatun.expression.Expression;
import dev.gatun.function.Constants;
import dev.gatun.scalar.ExactTypes;
import dev.gatun.type.DecimalType;
import dev.gatun.type.ListType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Resolution;
import dev.gatun.type.TimeType;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Medians and other quantiles. */
final class QuantileAggregates {
    private QuantileAggregates() {}

    static Expression median(AggregateBinding call) {
        Expression value = call.onlyArgument();
        Expression continuous = value.type() == PrimitiveType.INTERVAL ? value : continuous(call, value);
        return continuous == null
                ? call.compute(new Quantile(Quantile.Kind.QUANTILE_DISC, Fractions.MEDIAN), value)
                : call.compute(new Quantile(Quantile.Kind.QUANTILE_CONT, Fractions.MEDIAN), continuous);
    }

    static Expression discrete(AggregateBinding call) {
        return call.compute(
                new Quantile(Quantile.Kind.QUANTILE_DISC, fractions(call, -1)),
                call.arguments().getFirst());
    }

    static Expression continuous(AggregateBinding call) {
        Fractions fractions = fractions(call, -1);
        return call.compute(new Quantile(Quantile.Kind.QUANTILE_CONT, fractions), inMicroseconds(call));
    }

    static Expression medianDeviation(AggregateBinding call) {
        call.onlyArgument();
        Expression value = inMicroseconds(call);
        Quantile function = new Quantile(Quantile.Kind.MAD, Fractions.MEDIAN);
        if (ExactTypes.isNumber(value.type())) {
            return call.compute(function, value);
        }
        // The distance between two timestamps is an interval of days and the time left over.
        Type timestamp = new TimestampType(Resolution.MICROSECOND, null);
        Expression ticks = value.type() instanceof TimestampType it && it.resolution() != Resolution.MICROSECOND
                ? call.casts().cast(value, new TimestampType(Resolution.MICROSECOND, it.zone()))
                : value;
        Expression distance = call.compute(function, new Expression.Retype(ticks, timestamp));
        return call.rules().call("-", List.of(distance, new Expression.Literal(Value.of(timestamp, 0))));
    }

    static Expression approximate(AggregateBinding call) {
        Fractions fractions = fractions(call, 0);
        Expression value = call.arguments().getFirst();
        Type type = value.type();
        boolean keepsType =
                ExactTypes.isExact(type) || isTime(type) || (type == PrimitiveType.FLOAT && fractions.asList());
        return call.compute(
                new ApproxQuantile(fractions), keepsType ? value : call.implicitly(value, PrimitiveType.DOUBLE));
    }

    /** The first argument as {@link #continuous(AggregateBinding, Expression)} gives it, with no coarser ticks. */
    private static Expression inMicroseconds(AggregateBinding call) {
        Expression first = call.arguments().getFirst();
        Expression value = continuous(call, first);
        if (value == null) {
            return call.implicitly(first, PrimitiveType.DOUBLE);
        }
        if (value.type() instanceof TimestampType it && it.resolution() != Resolution.NANOSECOND) {
            return call.casts().cast(value, new TimestampType(Resolution.MICROSECOND, it.zone()));
        }
        return value.type() instanceof TimeType ? call.casts().cast(value, TimeType.TIME) : value;
    }

    /** The value in the type that holds what lies between two of its own, or null if there is none. */
    private static @Nullable Expression continuous(AggregateBinding call, Expression value) {
        Type type = value.type();
        // A sum of integers is the widest DECIMAL, and stands for an integer.
        if (type == PrimitiveType.NULL || ExactTypes.isInteger(type) || type.equals(DecimalType.WIDEST_INTEGER)) {
            return call.casts().cast(value, PrimitiveType.DOUBLE);
        }
        if (type == PrimitiveType.DATE) {
            return call.casts().cast(value, new TimestampType(Resolution.MICROSECOND, null));
        }
        return ExactTypes.isNumber(type) || isTime(type) ? value : null;
    }

    private static boolean isTime(Type type) {
        return type == PrimitiveType.DATE || type instanceof TimestampType || type instanceof TimeType;
    }

    /** The second argument. A negative fraction counts from the greatest value. */
    private static Fractions fractions(AggregateBinding call, int least) {
        Expression given = call.arguments(2, 2).getLast();
        Value constant = call.constant(given, "fraction");
        boolean asList = given.type() instanceof ListType && !(constant instanceof Value.Null);
        List<Fraction> fractions = new ArrayList<>();
        if (asList) {
            Expression list = new Expression.Literal(constant);
            long length = call.integer(call.rules().call("len", List.of(list)), "length");
            for (int index = 1; index <= length; index++) {
                Expression place = new Expression.Literal(Value.of(PrimitiveType.BIGINT, index));
                fractions.add(fraction(call, call.rules().call("list_extract", List.of(list, place)), least));
            }
        } else {
            fractions.add(fraction(
                    call, constant instanceof Value.Null ? Constants.nullOf(PrimitiveType.NULL) : given, least));
        }
        return new Fractions(fractions, asList);
    }

    private static Fraction fraction(AggregateBinding call, Expression given, int least) {
        if (!(call.constant(call.implicitly(given, PrimitiveType.DOUBLE), "fraction")
                        instanceof Value.Floating(Type _, double value)
                && value >= least
                && value <= 1)) {
            throw call.invalid("fraction", "from " + least + " to 1");
        }
        boolean exact = ExactTypes.isExact(given.type()) && ExactTypes.scale(given.type()) <= Fraction.DIGITS;
        long billionths = exact ? Math.round(Math.abs(value) * Math.pow(10, Fraction.DIGITS)) : -1;
        return new Fraction(Math.abs(value), billionths, value < 0 != call.isDescending());
    }
}

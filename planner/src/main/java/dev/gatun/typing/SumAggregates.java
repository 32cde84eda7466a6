package dev.gatun.typing;

import dev.gatun.aggregate.BasicAggregate;
import dev.gatun.aggregate.SingleDraw;
import dev.gatun.expression.Expression;
import dev.gatun.function.Averages;
import dev.gatun.function.Casts;
import dev.gatun.function.Repetition;
import dev.gatun.scalar.ExactTypes;
import dev.gatun.type.DurationType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Resolution;
import dev.gatun.type.TimeType;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.util.List;

/** The aggregates that are made of counts and sums. */
final class SumAggregates {
    private SumAggregates() {}

    static Expression count(AggregateBinding call) {
        if (call.arguments().isEmpty()) {
            return call.compute(BasicAggregate.COUNT_ROWS);
        }
        if (!call.hasRandomFilter()) {
            return count(call, call.onlyArgument());
        }
        Expression present = call.casts()
                .cast(sum(call, new Expression.Not(new Expression.IsNull(call.onlyArgument()))), PrimitiveType.BIGINT);
        return call.rules().coalesce(List.of(present, call.rules().number("0")));
    }

    static Expression sum(AggregateBinding call) {
        return sum(call, call.onlyArgument());
    }

    static Expression average(AggregateBinding call) {
        return average(call, call.onlyArgument());
    }

    static Expression average(AggregateBinding call, Expression argument) {
        Casts casts = call.casts();
        Type type = argument.type();
        if (type == PrimitiveType.INTERVAL || type instanceof DurationType) {
            Expression interval = casts.cast(Repetition.again(argument, call.name()), PrimitiveType.INTERVAL);
            List<Expression> sums = Averages.fields(interval).stream()
                    .map(field -> sum(call, field))
                    .toList();
            return Averages.ofIntervals(sums, count(call, argument));
        }
        if (type == PrimitiveType.DATE || type instanceof TimestampType || type instanceof TimeType) {
            Type result = type instanceof TimeType
                    ? TimeType.TIME
                    : new TimestampType(Resolution.MICROSECOND, type instanceof TimestampType it ? it.zone() : null);
            Expression ticks = SingleDraw.of(new Expression.Retype(casts.cast(argument, result), PrimitiveType.BIGINT));
            return Averages.ofTicks(sum(call, ticks), count(call, ticks.isVolatile() ? ticks : argument), result);
        }
        if (type == PrimitiveType.BOOLEAN) {
            throw call.mismatch();
        }
        Expression value = argument.isVolatile() ? SingleDraw.of(summable(call, argument)) : argument;
        return Averages.ofNumbers(sum(call, value), count(call, value), casts);
    }

    private static Expression summable(AggregateBinding call, Expression argument) {
        return switch (argument.type()) {
            case PrimitiveType.BOOLEAN -> argument;
            case PrimitiveType.NULL -> call.casts().cast(argument, PrimitiveType.INTEGER);
            case PrimitiveType.FLOAT, PrimitiveType.DOUBLE -> call.casts().cast(argument, PrimitiveType.DOUBLE);
            case Type exact when ExactTypes.isExact(exact) -> argument;
            default -> throw call.mismatch();
        };
    }

    static Expression sum(AggregateBinding call, Expression argument) {
        Expression value = summable(call, argument);
        return value.type() == PrimitiveType.DOUBLE
                ? call.computeInOrder(BasicAggregate.SUM, value)
                : call.compute(BasicAggregate.SUM, value);
    }

    static Expression count(AggregateBinding call, Expression argument) {
        Expression rows = call.compute(BasicAggregate.COUNT_ROWS);
        if (argument instanceof Expression.Literal(Value value) && !(value instanceof Value.Null)) {
            return rows;
        }
        return Averages.countOfValues(rows, call.compute(BasicAggregate.COUNT_NULLS, argument));
    }
}

package dev.gatun.typing;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.aggregate.AggregateFunction;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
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
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Builds SQL's aggregates from the few that the operator computes. */
final class Aggregates {
    static final Set<String> NAMES = Set.of("count", "sum", "min", "max", "avg", "mean");

    private final Casts casts;

    Aggregates(Casts casts) {
        this.casts = casts;
    }

    Expression bind(String name, List<Expression> arguments, Function<AggregateCall, Expression> register) {
        if (name.equals("count") && arguments.isEmpty()) {
            return countRows(register);
        }
        if (arguments.size() != 1) {
            throw Overloads.mismatch(name, arguments, "; it takes one argument");
        }
        Expression argument = arguments.getFirst();
        return switch (name) {
            case "count" -> count(argument, register);
            case "min" -> register.apply(new AggregateCall(AggregateFunction.MIN, argument));
            case "max" -> register.apply(new AggregateCall(AggregateFunction.MAX, argument));
            case "sum" -> sum(summable(name, argument), register);
            case "avg", "mean" -> average(name, argument, register);
            default -> throw new GatunException(ErrorCode.NOT_FOUND, "aggregate \"" + name + "\" not found");
        };
    }

    private Expression average(String name, Expression argument, Function<AggregateCall, Expression> register) {
        Type type = argument.type();
        if (argument.isVolatile() && argument.anyMatch(Aggregates::mayDrawNull)) {
            // The sum and the count would each draw their own nulls.
            throw Repetition.refusal(name);
        }
        if (type == PrimitiveType.INTERVAL || type instanceof DurationType) {
            Expression interval = casts.cast(argument, PrimitiveType.INTERVAL);
            List<Expression> sums = Averages.fields(interval).stream()
                    .map(field -> sum(field, register))
                    .toList();
            return Averages.ofIntervals(sums, count(argument, register));
        }
        if (type == PrimitiveType.DATE || type instanceof TimestampType || type instanceof TimeType) {
            Type result = type instanceof TimeType
                    ? TimeType.TIME
                    : new TimestampType(Resolution.MICROSECOND, type instanceof TimestampType it ? it.zone() : null);
            Expression ticks = new Expression.Retype(casts.cast(argument, result), PrimitiveType.BIGINT);
            return Averages.ofTicks(sum(ticks, register), count(argument, register), result);
        }
        if (type == PrimitiveType.BOOLEAN) {
            throw Overloads.mismatch(name, List.of(argument), "");
        }
        return Averages.ofNumbers(sum(summable(name, argument), register), count(argument, register), casts);
    }

    private Expression summable(String name, Expression argument) {
        return switch (argument.type()) {
            case PrimitiveType.BOOLEAN, PrimitiveType.NULL -> casts.cast(argument, PrimitiveType.INTEGER);
            case PrimitiveType.FLOAT, PrimitiveType.DOUBLE -> casts.cast(argument, PrimitiveType.DOUBLE);
            case Type exact when ExactTypes.isExact(exact) -> argument;
            default -> throw Overloads.mismatch(name, List.of(argument), "");
        };
    }

    /** Whether chance may decide if this node is null. */
    private static boolean mayDrawNull(Expression node) {
        return node.isVolatile()
                && switch (node) {
                    case Expression.Case choice ->
                        choice.conditions().stream().anyMatch(Expression::isVolatile)
                                && Stream.concat(choice.results().stream(), Stream.of(choice.otherwise()))
                                        .anyMatch(result -> result.anyMatch(Aggregates::mayBeNull));
                    case Expression.Call call ->
                        Set.of("nullif", "TRY_CAST").contains(call.function().name());
                    default -> false;
                };
    }

    private static boolean mayBeNull(Expression node) {
        return node instanceof Expression.Input || node instanceof Expression.Literal(Value.Null _);
    }

    private static Expression sum(Expression argument, Function<AggregateCall, Expression> register) {
        return register.apply(new AggregateCall(AggregateFunction.SUM, argument));
    }

    private static Expression countRows(Function<AggregateCall, Expression> register) {
        return register.apply(new AggregateCall(AggregateFunction.COUNT_ROWS, null));
    }

    private static Expression count(Expression argument, Function<AggregateCall, Expression> register) {
        Expression rows = countRows(register);
        if (argument instanceof Expression.Literal(Value value) && !(value instanceof Value.Null)) {
            return rows;
        }
        return Averages.countOfValues(rows, register.apply(new AggregateCall(AggregateFunction.COUNT_NULLS, argument)));
    }
}

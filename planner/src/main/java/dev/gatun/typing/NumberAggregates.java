package dev.gatun.typing;

import dev.gatun.aggregate.AggregateFunction;
import dev.gatun.aggregate.BasicAggregate;
import dev.gatun.aggregate.statistic.Bitwise;
import dev.gatun.aggregate.statistic.DoubleFold;
import dev.gatun.expression.Expression;
import dev.gatun.function.Averages;
import dev.gatun.function.Repetition;
import dev.gatun.scalar.ExactTypes;
import dev.gatun.type.DecimalType;
import dev.gatun.type.PrimitiveType;
import java.util.List;

/** The aggregates that compute on numbers and booleans, other than plain sums. */
final class NumberAggregates {
    private NumberAggregates() {}

    /** A function of {@code count} doubles. */
    static Expression ofDoubles(AggregateBinding call, AggregateFunction function, int count) {
        return call.computeInOrder(function, doubles(call, count).toArray(Expression[]::new));
    }

    static Expression preciseAverage(AggregateBinding call) {
        Expression value = Repetition.again(doubles(call, 1).getFirst(), call.name());
        return Averages.ofNumbers(
                call.computeInOrder(DoubleFold.FSUM, value), SumAggregates.count(call, value), call.casts());
    }

    static Expression geometricMean(AggregateBinding call) {
        TypeRules rules = call.rules();
        return rules.call("exp", List.of(SumAggregates.average(call, rules.call("ln", doubles(call, 1)))));
    }

    static Expression weightedAverage(AggregateBinding call) {
        List<Expression> arguments = repeatable(call, call.arguments(2, 2));
        TypeRules rules = call.rules();
        Expression weight = rules.caseWhen(
                List.of(isPresent(arguments.getFirst())), List.of(arguments.getLast()), rules.number("0"));
        return rules.call(
                "/", List.of(SumAggregates.sum(call, rules.call("*", arguments)), SumAggregates.sum(call, weight)));
    }

    static Expression pairCount(AggregateBinding call) {
        return call.casts().cast(SumAggregates.count(call, ofPairs(call, 0)), PrimitiveType.UINTEGER);
    }

    static Expression pairAverage(AggregateBinding call, int argument) {
        return SumAggregates.average(call, ofPairs(call, argument));
    }

    static Expression bitwise(AggregateBinding call, Bitwise function) {
        Expression value = call.onlyArgument();
        boolean isWhole = ExactTypes.isInteger(value.type()) || value.type().equals(DecimalType.WIDEST_INTEGER);
        return call.compute(function, isWhole ? value : call.implicitly(value, PrimitiveType.BIGINT));
    }

    static Expression ofBooleans(AggregateBinding call, BasicAggregate function) {
        return call.compute(function, call.implicitly(call.onlyArgument(), PrimitiveType.BOOLEAN));
    }

    static Expression countIf(AggregateBinding call) {
        return SumAggregates.sum(call, call.implicitly(call.onlyArgument(), PrimitiveType.BOOLEAN));
    }

    /** One of two arguments, where the other is not null either. */
    private static Expression ofPairs(AggregateBinding call, int argument) {
        List<Expression> pair = doubles(call, 2);
        return call.rules().caseWhen(List.of(isPresent(pair.get(1 - argument))), List.of(pair.get(argument)), null);
    }

    private static Expression isPresent(Expression value) {
        return new Expression.Not(new Expression.IsNull(value));
    }

    private static List<Expression> repeatable(AggregateBinding call, List<Expression> values) {
        return values.stream()
                .map(value -> Repetition.again(value, call.name()))
                .toList();
    }

    private static List<Expression> doubles(AggregateBinding call, int count) {
        return call.arguments(count, count).stream()
                .map(value -> call.implicitly(value, PrimitiveType.DOUBLE))
                .toList();
    }
}

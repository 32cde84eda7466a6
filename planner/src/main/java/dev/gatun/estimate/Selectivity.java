package dev.gatun.estimate;

import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.type.Value;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The share of rows that a condition keeps, by formulas: values are uniform, and columns independent. */
record Selectivity(Estimate input) {
    private static final double UNKNOWN_RANGE = 1.0 / 3;
    private static final double UNKNOWN_TEST = 0.2;
    private static final double BEYOND_A_GUESS = 0.01;

    double of(Expression condition) {
        double share = switch (condition) {
            case Expression.Literal literal -> literal.value().equals(Value.TRUE) ? 1 : 0;
            case Expression.And and -> product(and.children(), this::of);
            case Expression.Or or -> 1 - product(or.children(), term -> 1 - of(term));
            case Expression.Not not -> 1 - of(not.operand());
            case Expression.Tentative tentative -> of(tentative.condition());
            case Expression.IsNull test -> input.of(test.operand()).nullShare();
            case Expression.InList list ->
                among(input.of(list.operand()), list.values().size());
            case Expression.InRange range ->
                between(input.of(range.operand()), (double) range.low(), (double) range.high());
            case Expression.Compare compare -> compare(compare.comparison(), compare.left(), compare.right());
            case Expression.Input _ -> 0.5;
            default -> UNKNOWN_TEST;
        };
        return Math.clamp(share, 0, 1);
    }

    private static double product(List<Expression> terms, ToDoubleFunction<Expression> share) {
        double product = 1;
        for (Expression term : terms) {
            product *= share.applyAsDouble(term);
        }
        return product;
    }

    private double compare(Comparison comparison, Expression left, Expression right) {
        if (left instanceof Expression.Literal && !(right instanceof Expression.Literal)) {
            return compare(comparison.mirrored(), right, left);
        }
        ColumnEstimate column = input.of(left);
        return switch (comparison) {
            case EQUAL -> Math.min(among(column, 1), among(input.of(right), 1));
            case NOT_EQUAL -> 1 - column.nullShare() - compare(Comparison.EQUAL, left, right);
            case LESS, LESS_OR_EQUAL -> between(column, Double.NEGATIVE_INFINITY, number(right));
            case GREATER, GREATER_OR_EQUAL -> between(column, number(right), Double.POSITIVE_INFINITY);
        };
    }

    private static double among(ColumnEstimate column, int values) {
        return (1 - column.nullShare()) * Math.min(1, values / column.domain());
    }

    private static double between(ColumnEstimate column, double low, double high) {
        if (low == high) {
            return among(column, 1);
        }
        double span = column.max() - column.min();
        double overlap = Math.min(high, column.max()) - Math.max(low, column.min());
        if (Double.isNaN(overlap) || !Double.isFinite(span)) {
            return UNKNOWN_RANGE * (1 - column.nullShare());
        }
        double share = overlap < 0 ? 0 : span == 0 ? 1 : overlap / span;
        if (column.isGuess()) {
            share = Math.clamp(share, BEYOND_A_GUESS, 1 - BEYOND_A_GUESS);
        }
        // A sample misses the extremes, so even a range beyond them may hold a value.
        return Math.max((1 - column.nullShare()) * share, among(column, 1));
    }

    /** NaN for anything but a constant number. */
    private static double number(Expression expression) {
        return switch (expression) {
            case Expression.Literal(Value.Integral value) -> value.bits().doubleValue();
            case Expression.Literal(Value.Floating value) -> value.number();
            default -> Double.NaN;
        };
    }
}

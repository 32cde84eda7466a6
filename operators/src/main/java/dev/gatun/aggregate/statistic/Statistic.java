package dev.gatun.aggregate.statistic;

import dev.gatun.aggregate.Accumulator;
import dev.gatun.aggregate.AggregateFunction;
import dev.gatun.aggregate.Place;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.util.List;
import java.util.Locale;

/** Of a DOUBLE, from its central moments. Null for too few values. */
public enum Statistic implements AggregateFunction {
    VAR_POP(1),
    VAR_SAMP(2),
    STDDEV_POP(1),
    STDDEV_SAMP(2),
    SEM(1),
    SKEWNESS(3),
    KURTOSIS(4),
    KURTOSIS_POP(2);

    private final int leastValues;

    Statistic(int leastValues) {
        this.leastValues = leastValues;
    }

    @Override
    public Type resultType(List<Type> arguments) {
        return PrimitiveType.DOUBLE;
    }

    @Override
    public Accumulator accumulator(Place place) {
        return new Moments(place, this);
    }

    /** Whether it takes the third and fourth powers. */
    boolean isOfShape() {
        return this == SKEWNESS || this == KURTOSIS || this == KURTOSIS_POP;
    }

    boolean isDefined(double n, double squares) {
        return n >= leastValues && !(isOfShape() && squares == 0);
    }

    /** From the sums of the powers of the values' distances from their mean. */
    double of(double n, double squares, double cubes, double fourths) {
        double variance = squares / n;
        double result = switch (this) {
            case VAR_POP -> n == 1 ? 0 : variance;
            case VAR_SAMP -> squares / (n - 1);
            case STDDEV_POP -> n == 1 ? 0 : Math.sqrt(variance);
            case STDDEV_SAMP -> Math.sqrt(squares / (n - 1));
            case SEM -> Math.sqrt(variance) / Math.sqrt(n);
            case SKEWNESS -> Math.sqrt(n * (n - 1)) / (n - 2) * (cubes / n) / (variance * Math.sqrt(variance));
            case KURTOSIS ->
                (n - 1) * ((n + 1) * (fourths / n) / (variance * variance) - 3 * (n - 1)) / ((n - 2) * (n - 3));
            case KURTOSIS_POP -> fourths / n / (variance * variance) - 3;
        };
        if (isOfShape() && !Double.isFinite(result)) {
            throw new GatunException(ErrorCode.OVERFLOW, name().toLowerCase(Locale.ROOT) + " is out of range");
        }
        return result;
    }
}

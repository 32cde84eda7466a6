package dev.gatun.aggregate;

import dev.gatun.type.DecimalType;
import dev.gatun.type.Lane;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.util.List;

/** The aggregates that the optimizer reasons about. */
public enum BasicAggregate implements AggregateFunction {
    /** {@code count(*)}: BIGINT, with no argument. */
    COUNT_ROWS,
    /** BIGINT. {@code count(x)} is the rows less these, so that it costs nothing on a column without nulls. */
    COUNT_NULLS,
    /** Of booleans, integers or a DECIMAL, a DECIMAL(38) of the same scale; of DOUBLE, a DOUBLE. Null if no value is not. */
    SUM,
    MIN,
    MAX;

    public static boolean isCount(AggregateFunction function) {
        return function == COUNT_ROWS || function == COUNT_NULLS;
    }

    @Override
    public Type resultType(List<Type> arguments) {
        return switch (this) {
            case COUNT_ROWS, COUNT_NULLS -> PrimitiveType.BIGINT;
            case MIN, MAX -> arguments.getFirst();
            case SUM ->
                switch (arguments.getFirst()) {
                    case DecimalType decimal -> new DecimalType(DecimalType.MAX_PRECISION, decimal.scale());
                    case PrimitiveType integer when integer.isInteger() -> DecimalType.WIDEST_INTEGER;
                    case PrimitiveType.BOOLEAN -> DecimalType.WIDEST_INTEGER;
                    case PrimitiveType.DOUBLE -> PrimitiveType.DOUBLE;
                    default -> throw new IllegalArgumentException("cannot sum " + arguments);
                };
        };
    }

    @Override
    public Accumulator accumulator(Place place) {
        Type type = resultType(place.argumentTypes());
        Lane lane = this == COUNT_ROWS
                ? Lane.LONG
                : place.argumentTypes().getFirst().lane();
        boolean wide = lane == Lane.INT128 || lane == Lane.VIEW;
        return switch (this) {
            case COUNT_ROWS, COUNT_NULLS -> new Count(place, this == COUNT_NULLS);
            case SUM ->
                switch (lane) {
                    case BIT -> new TrueCount(place);
                    case DOUBLE -> new DoubleSum(place);
                    default -> wide ? new WideSum(place, type) : new LongSum(place, type);
                };
            case MIN, MAX -> wide ? new WideExtreme(place, type, this == MAX) : new Extreme(place, type, this == MAX);
        };
    }

    @Override
    public AggregateFunction ofPartialResults() {
        return isCount(this) ? SUM : this;
    }

    @Override
    public Value overNoRows(Type result) {
        return isCount(this) ? Value.of(result, 0) : new Value.Null(result);
    }
}

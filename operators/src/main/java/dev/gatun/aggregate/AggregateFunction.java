package dev.gatun.aggregate;

import static java.util.Objects.requireNonNull;

import dev.gatun.type.DecimalType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import org.jspecify.annotations.Nullable;

/** The aggregates that the operator computes. The planner builds others from them: an average is a sum over a count. */
public enum AggregateFunction {
    /** {@code count(*)}: BIGINT, with no argument. */
    COUNT_ROWS,
    /** BIGINT. {@code count(x)} is the rows less these, so that it costs nothing on a column without nulls. */
    COUNT_NULLS,
    /** Of integers or a DECIMAL, a DECIMAL(38) of the same scale; of DOUBLE, a DOUBLE. Null if no value is not. */
    SUM,
    MIN,
    MAX;

    public Type resultType(@Nullable Type argument) {
        return switch (this) {
            case COUNT_ROWS, COUNT_NULLS -> PrimitiveType.BIGINT;
            case MIN, MAX -> requireNonNull(argument);
            case SUM ->
                switch (requireNonNull(argument)) {
                    case DecimalType decimal -> new DecimalType(DecimalType.MAX_PRECISION, decimal.scale());
                    case PrimitiveType integer when integer.isInteger() -> DecimalType.WIDEST_INTEGER;
                    case PrimitiveType.DOUBLE -> PrimitiveType.DOUBLE;
                    default -> throw new IllegalArgumentException("cannot sum " + argument);
                };
        };
    }
}

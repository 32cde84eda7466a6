package dev.gatun.aggregate.sketch;

import dev.gatun.aggregate.Accumulator;
import dev.gatun.aggregate.AggregateFunction;
import dev.gatun.aggregate.Place;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.util.List;

/** About how many different values are not null, as a BIGINT. */
public enum ApproxDistinct implements AggregateFunction {
    APPROX_COUNT_DISTINCT;

    @Override
    public Type resultType(List<Type> arguments) {
        return PrimitiveType.BIGINT;
    }

    @Override
    public Accumulator accumulator(Place place) {
        return new HyperLogLog(place);
    }

    @Override
    public Value overNoRows(Type result) {
        return Value.of(result, 0);
    }
}

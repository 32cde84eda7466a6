package dev.gatun.aggregate.holistic;

import dev.gatun.aggregate.Accumulator;
import dev.gatun.aggregate.AggregateFunction;
import dev.gatun.aggregate.Place;
import dev.gatun.type.MapType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.util.List;

/** From how often each value that is not null comes. */
public enum Frequency implements AggregateFunction {
    /** The commonest value; of several, the one that comes first in the input. Null if there is none. */
    MODE,
    /** Shannon's, in bits. */
    ENTROPY,
    /** A map from the values, in order, to their counts. Null if there is none. */
    HISTOGRAM;

    @Override
    public Type resultType(List<Type> arguments) {
        return switch (this) {
            case MODE -> arguments.getFirst();
            case ENTROPY -> PrimitiveType.DOUBLE;
            case HISTOGRAM -> new MapType(arguments.getFirst(), PrimitiveType.UBIGINT);
        };
    }

    @Override
    public Accumulator accumulator(Place place) {
        return new Frequencies(place, this);
    }

    @Override
    public boolean dependsOnOrder() {
        return this == MODE;
    }

    @Override
    public boolean isHolistic() {
        return true;
    }

    @Override
    public Value overNoRows(Type result) {
        return this == ENTROPY ? new Value.Floating(result, 0) : new Value.Null(result);
    }
}

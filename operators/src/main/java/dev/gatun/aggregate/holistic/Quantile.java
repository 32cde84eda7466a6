package dev.gatun.aggregate.holistic;

import dev.gatun.aggregate.Accumulator;
import dev.gatun.aggregate.AggregateFunction;
import dev.gatun.aggregate.Place;
import dev.gatun.type.Type;
import java.util.List;

/** Exact quantiles of the values that are not null, in their own type. Null if there are none. */
public record Quantile(Kind kind, Fractions fractions) implements AggregateFunction {
    public enum Kind {
        /** One of the values, which may be of any type. */
        QUANTILE_DISC,
        /** An {@link Interpolation} of two. */
        QUANTILE_CONT,
        /** The continuous quantile of the values' distances from their median. */
        MAD
    }

    @Override
    public String name() {
        return kind.name();
    }

    @Override
    public Type resultType(List<Type> arguments) {
        return fractions.resultType(arguments.getFirst());
    }

    @Override
    public Accumulator accumulator(Place place) {
        return new Quantiles(place, this);
    }

    @Override
    public boolean isHolistic() {
        return true;
    }
}

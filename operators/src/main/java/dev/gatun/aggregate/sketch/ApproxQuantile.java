package dev.gatun.aggregate.sketch;

import dev.gatun.aggregate.Accumulator;
import dev.gatun.aggregate.AggregateFunction;
import dev.gatun.aggregate.Place;
import dev.gatun.aggregate.holistic.Fractions;
import dev.gatun.type.Type;
import java.util.List;

/** Approximate quantiles of the finite values of a number, date or time, in their own type. Null if there are none. */
public record ApproxQuantile(Fractions fractions) implements AggregateFunction {
    @Override
    public String name() {
        return "approx_quantile";
    }

    @Override
    public Type resultType(List<Type> arguments) {
        return fractions.resultType(arguments.getFirst());
    }

    @Override
    public Accumulator accumulator(Place place) {
        return new Digests(place, fractions);
    }
}

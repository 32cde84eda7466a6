package dev.gatun.aggregate.ordered;

import dev.gatun.aggregate.Accumulator;
import dev.gatun.aggregate.AggregateFunction;
import dev.gatun.aggregate.Place;
import dev.gatun.type.ListType;
import dev.gatun.type.Type;
import java.util.List;

/**
 * The first argument of the row that comes first, or a list of those of the first few. Null if there is no row.
 *
 * @param count how many to list, or 0 for one value
 */
public record Pick(String name, By by, Skips skips, int count) implements AggregateFunction {
    /** Which rows come first. Among equal arguments, the order of the call decides. */
    public enum By {
        ORDER,
        REVERSE_ORDER,
        /** Of the last argument, with nulls last. */
        LEAST,
        GREATEST
    }

    /** Which rows do not count. */
    public enum Skips {
        NONE,
        /** Those whose last argument is null. */
        NULL_KEYS,
        /** Those in which any argument is null. */
        NULLS
    }

    @Override
    public Type resultType(List<Type> arguments) {
        return count == 0 ? arguments.getFirst() : new ListType(arguments.getFirst());
    }

    @Override
    public Accumulator accumulator(Place place) {
        return count == 0 ? new Best(place, this) : new Top(place, this);
    }

    @Override
    public boolean dependsOnOrder() {
        return true;
    }
}

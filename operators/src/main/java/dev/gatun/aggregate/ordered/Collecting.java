package dev.gatun.aggregate.ordered;

import dev.gatun.aggregate.Accumulator;
import dev.gatun.aggregate.AggregateFunction;
import dev.gatun.aggregate.Place;
import dev.gatun.type.ListType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.util.List;

/** A function of all its rows, in order. */
public sealed interface Collecting extends AggregateFunction {
    @Override
    default boolean dependsOnOrder() {
        return true;
    }

    @Override
    default boolean isHolistic() {
        return true;
    }

    /** The values, nulls too. Null if there is no row. */
    record ToList() implements Collecting {
        @Override
        public String name() {
            return "list";
        }

        @Override
        public ListType resultType(List<Type> arguments) {
            return new ListType(arguments.getFirst());
        }

        @Override
        public Accumulator accumulator(Place place) {
            return new Listing(place, resultType(place.argumentTypes()));
        }
    }

    /** The strings that are not null, with a separator between them. Null if there is none. */
    record ToText(Value.Bytes separator) implements Collecting {
        @Override
        public String name() {
            return "string_agg";
        }

        @Override
        public Type resultType(List<Type> arguments) {
            return PrimitiveType.VARCHAR;
        }

        @Override
        public Accumulator accumulator(Place place) {
            return new Concatenation(place, separator.bytes());
        }
    }

    /** Any function of at least one argument, given its rows in order and by one thread. */
    record InOrder(AggregateFunction function) implements Collecting {
        @Override
        public String name() {
            return function.name();
        }

        @Override
        public Type resultType(List<Type> arguments) {
            return function.resultType(arguments);
        }

        @Override
        public Accumulator accumulator(Place place) {
            return new Replay(place, function);
        }

        @Override
        public Value overNoRows(Type result) {
            return function.overNoRows(result);
        }
    }
}

package dev.gatun.aggregate;

import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate that the operator computes, with its constants, such as a quantile's fraction. Equal functions must
 * give equal results, as records do. The planner builds SQL's aggregates from these: an average is a sum over a count.
 */
public interface AggregateFunction {
    /** EXPLAIN shows it in lower case. */
    String name();

    Type resultType(List<Type> arguments);

    Accumulator accumulator(Place place);

    /** Whether the order of the rows decides the result. If so, its place says how they are ordered. */
    default boolean dependsOnOrder() {
        return false;
    }

    /** Whether a state grows with its rows, so that a result takes time in proportion to them. */
    default boolean isHolistic() {
        return false;
    }

    /** The function that makes one result of this one's results for parts of a group, if there is one. */
    default @Nullable AggregateFunction ofPartialResults() {
        return null;
    }

    /** The result for no rows. Unless that is null, no result may be. */
    default Value overNoRows(Type result) {
        return new Value.Null(result);
    }
}

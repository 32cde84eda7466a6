package dev.gatun.extend;

import dev.gatun.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * The state of an aggregate in Java, for {@code Gatun.registerAggregate}. Besides these methods the class has one or
 * more public ones called {@code add}, each an overload, whose parameters are the arguments of one row.
 *
 * <p>The engine makes many states for one group, adds some rows to each, and merges them in any order. One thread at a
 * time changes a state, but several may read it. A group with no rows gives NULL, and has no state.
 *
 * @param <S> the class itself
 * @param <R> the class of the result
 */
public interface JavaAggregate<S extends JavaAggregate<S, R>, R extends @Nullable Object> {
    /** Adds the rows of {@code other}, which is used again: do not change it, nor keep any part that can change. */
    void merge(S other) throws Exception;

    /** The result for the rows so far. It must leave the state as it is. */
    R result() throws Exception;

    /** Whether {@code add} is given null for a NULL, unless that parameter is primitive. If not, the row is skipped. */
    default boolean takesNulls() {
        return false;
    }

    /** As {@link JavaFunction#returning}; null for the usual type of the result's class. */
    default @Nullable Type resultType() {
        return null;
    }
}

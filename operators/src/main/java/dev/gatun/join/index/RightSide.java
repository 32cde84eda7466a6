package dev.gatun.join.index;

import dev.gatun.type.Type;
import java.util.List;

/**
 * What a {@link JoinTable} is made of, and for.
 *
 * @param keys positions among the columns
 * @param nullsMatch for each key, whether a null equals a null
 * @param bounds none, or some that the rows can be sorted and searched by
 * @param wantsFilters whether the left side will ask for {@link KeyFilter}s
 * @param wantsMarks whether probes record which rows they have matched
 * @param leftSorted whether the left rows are expected in the order of the one key
 */
public record RightSide(
        List<Type> types,
        List<Integer> keys,
        List<Boolean> nullsMatch,
        List<Bound> bounds,
        boolean wantsFilters,
        boolean wantsMarks,
        boolean leftSorted) {}

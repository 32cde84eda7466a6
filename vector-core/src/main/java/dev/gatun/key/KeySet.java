package dev.gatun.key;

import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.memory.Scratch;

/** A set of integers that rows are tested against. It may also let through some that were never added. */
public interface KeySet {
    /** Not safe from several threads. */
    void add(long key);

    /**
     * Those of {@code rows} whose key may be in the set.
     *
     * @param keys as {@link IntegerKeys#of} gives them, with no null among {@code rows}
     */
    Selection keep(FlatColumn keys, Selection rows, Scratch scratch);
}

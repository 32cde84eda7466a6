package dev.gatun.join.index;

import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.memory.Scratch;

/** Finds right rows by their code. Safe from any thread once it is built. */
interface KeyIndex {
    /** @param codes not null in {@code rows}, and perhaps changing: each is read once, or else decides no address */
    Matches find(FlatColumn codes, Selection rows, Scratch scratch);

    /** What follows "Build" in EXPLAIN ANALYZE. */
    String method();
}

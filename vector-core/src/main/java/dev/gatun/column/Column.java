package dev.gatun.column;

import dev.gatun.memory.Retained;
import dev.gatun.type.Type;

/**
 * The values of one column of a batch, by row number. Immutable once published.
 *
 * <p>Only rows that are selected and not null are defined. Other rows may hold any bits: they may be copied or
 * compared, but never followed as a view or a code, and never raise an error.
 */
public sealed interface Column extends Retained
        permits FlatColumn, ConstantColumn, DictionaryColumn, ListColumn, StructColumn {
    Type type();

    int size();
}

package dev.gatun.dataset;

import dev.gatun.column.Column;
import dev.gatun.column.Selection;
import dev.gatun.memory.Scratch;
import dev.gatun.type.Type;
import dev.gatun.type.Value;

/** The engine's types and casts, which lie above this module. Thread-safe. */
public interface Casts {
    /** The type with a SQL name. */
    Type type(String name);

    /** Fails if {@code text} is no value of {@code type}. */
    Value parse(String text, Type type);

    /** The selected rows as {@code type}. Fails if one does not fit. */
    Column cast(Column column, Type type, Selection rows, Scratch scratch);
}

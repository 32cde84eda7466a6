package dev.gatun.syntax;

import org.jspecify.annotations.Nullable;

/** A place in SQL text. Lines and columns count from 1. What a DataFrame builds has none. */
public record Position(int line, int column) {
    public static final Position START = new Position(1, 1);

    /** The words that put a message at {@code position}, with a leading space; nothing if there is none. */
    public static String at(@Nullable Position position) {
        return position == null ? "" : " at line " + position.line + ", column " + position.column;
    }
}

package dev.gatun.csv;

import org.jspecify.annotations.Nullable;

/**
 * A value to show in a message.
 *
 * @param line 0 if it is not known
 */
record Example(long line, String text) {
    /** Keeps {@code known} if there is one. */
    static Example first(@Nullable Example known, long line, Cell cell) {
        return known != null ? known : new Example(line, Cell.shown(cell.text()));
    }

    String in(String column) {
        return (line > 0 ? "line " + line + ", " : "") + "column \"" + column + "\": \"" + text + "\"";
    }
}

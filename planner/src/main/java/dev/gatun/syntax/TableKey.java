package dev.gatun.syntax;

import java.util.List;

/**
 * Columns in which no two rows of a table are equal. A row with a null in them equals no other.
 *
 * @param columns spelled as the table has them
 * @param primary whether it is the PRIMARY KEY, whose columns are also NOT NULL
 */
public record TableKey(List<String> columns, boolean primary) {
    @Override
    public String toString() {
        return (primary ? "PRIMARY KEY (" : "UNIQUE (") + String.join(", ", columns) + ")";
    }
}

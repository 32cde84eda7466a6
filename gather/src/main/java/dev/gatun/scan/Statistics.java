package dev.gatun.scan;

import java.util.Optional;

/**
 * Estimates about a table, from which plans are chosen. Wrong ones cost time, and never change an answer. No method
 * fails, even once the table has gone. Columns are positions in the table's schema. Thread-safe.
 */
public interface Statistics {
    /** Reads no data. */
    long rows();

    /** May read a little of the column, the first time. */
    ColumnStatistics column(int column);

    /** Some rows to try filters on. The same object for as long as the data stays much the same. */
    default Optional<TableSample> sample() {
        return Optional.empty();
    }
}

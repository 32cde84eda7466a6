package dev.gatun.scan;

/**
 * Estimates about one column.
 *
 * @param distinct how many different values it has, nulls aside
 * @param nullShare from 0 to 1
 * @param min the least value as its lane holds it: unscaled, in days or in ticks. Infinite if unknown or no number
 * @param isSorted whether it seems to ascend in the table's order, without nulls. Whoever relies on that must check
 */
public record ColumnStatistics(long distinct, double nullShare, double min, double max, boolean isSorted) {
    public static ColumnStatistics unknown(long rows) {
        return new ColumnStatistics(rows, 0, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, false);
    }
}

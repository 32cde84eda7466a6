package dev.gatun.estimate;

import dev.gatun.scan.ColumnStatistics;
/**
 * What is expected of one column, or expression, in the rows of a plan.
 *
 * @param distinct how many different values are left
 * @param domain how many those are drawn from. A filter on another column leaves it as it is
 * @param min as in {@link ColumnStatistics}
 * @param isGuess whether the range is reasoned rather than seen, so that values may lie well outside it
 */
public record ColumnEstimate(
        double distinct, double domain, double nullShare, double min, double max, boolean isGuess, Home home) {
    /** The table or grouping that some columns come from. They have no more combinations than it has rows. */
    static final class Home {
        final double rows;

        Home(double rows) {
            this.rows = rows;
        }
    }

    public ColumnEstimate {
        domain = Math.max(1, domain);
        distinct = Math.clamp(distinct, 1, domain);
    }

    static ColumnEstimate of(ColumnStatistics column, Home home) {
        double distinct = (double) column.distinct();
        return new ColumnEstimate(distinct, distinct, column.nullShare(), column.min(), column.max(), false, home);
    }

    static ColumnEstimate of(double distinct, Home home) {
        return new ColumnEstimate(
                distinct, distinct, 0, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, true, home);
    }

    /** Once {@code rows} rows are down to {@code kept}, chosen without regard to this column. */
    ColumnEstimate thinned(double rows, double kept) {
        double left = kept >= rows ? distinct : -distinct * Math.expm1(rows / distinct * Math.log1p(-kept / rows));
        return withValues(Math.min(left, kept), domain);
    }

    ColumnEstimate withValues(double newDistinct, double newDomain) {
        return new ColumnEstimate(newDistinct, newDomain, nullShare, min, max, isGuess, home);
    }

    ColumnEstimate withNullShare(double share) {
        return new ColumnEstimate(distinct, domain, share, min, max, isGuess, home);
    }

    ColumnEstimate withRange(double low, double high, boolean guessed) {
        return new ColumnEstimate(distinct, domain, nullShare, low, high, guessed, home);
    }
}

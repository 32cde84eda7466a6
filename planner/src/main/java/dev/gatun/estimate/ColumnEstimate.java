package dev.gatun.estimate;

import dev.gatun.expression.Expression;
import dev.gatun.scan.ColumnStatistics;
import dev.gatun.scan.TableSample;
import org.jspecify.annotations.Nullable;

/**
 * What is expected of one column, or expression, in the rows of a plan.
 *
 * @param distinct how many different values are left
 * @param domain how many those are drawn from. A filter on another column leaves it as it is
 * @param min as in {@link ColumnStatistics}
 * @param isGuess whether the range is reasoned rather than seen, so that values may lie well outside it
 * @param skew as in {@link TableSample#skew}
 * @param definition how to compute it from the columns of its home's sample, if that can be done
 */
public record ColumnEstimate(
        double distinct,
        double domain,
        double nullShare,
        double min,
        double max,
        boolean isGuess,
        double skew,
        Home home,
        @Nullable Expression definition) {
    /** The table or grouping that some columns come from. They have no more combinations than it has rows. */
    static final class Home {
        final double rows;
        final @Nullable TableSample sample;

        Home(double rows) {
            this(rows, null);
        }

        Home(double rows, @Nullable TableSample sample) {
            this.rows = rows;
            this.sample = sample;
        }
    }

    public ColumnEstimate {
        domain = Math.max(1, domain);
        distinct = Math.clamp(distinct, 1, domain);
    }

    static ColumnEstimate of(ColumnStatistics column, double skew, Home home, Expression definition) {
        double distinct = (double) column.distinct();
        return new ColumnEstimate(
                distinct, distinct, column.nullShare(), column.min(), column.max(), false, skew, home, definition);
    }

    static ColumnEstimate of(double distinct, Home home) {
        return new ColumnEstimate(
                distinct, distinct, 0, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, true, 0, home, null);
    }

    /** Among how many equally common values two rows would agree as often. A join goes by the larger of its two. */
    public double spread() {
        return skew > 0 ? Math.min(domain, 1 / skew) : domain;
    }

    /** Once {@code rows} rows are down to {@code kept}, chosen without regard to this column. */
    ColumnEstimate thinned(double rows, double kept) {
        double left = kept >= rows ? distinct : -distinct * Math.expm1(rows / distinct * Math.log1p(-kept / rows));
        return withValues(Math.min(left, kept), domain);
    }

    ColumnEstimate withValues(double newDistinct, double newDomain) {
        return new ColumnEstimate(newDistinct, newDomain, nullShare, min, max, isGuess, skew, home, definition);
    }

    /** With a {@code share} of its values, which may be the common ones or the rare ones, and no nulls. */
    ColumnEstimate narrowed(double share) {
        double skewLeft = share > 0.5 ? skew : 0;
        return new ColumnEstimate(distinct * share, domain * share, 0, min, max, isGuess, skewLeft, home, definition);
    }

    ColumnEstimate withNullShare(double share) {
        return new ColumnEstimate(distinct, domain, share, min, max, isGuess, skew, home, definition);
    }

    ColumnEstimate withRange(double low, double high, boolean guessed) {
        return new ColumnEstimate(distinct, domain, nullShare, low, high, guessed, skew, home, definition);
    }
}

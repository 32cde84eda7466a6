package dev.gatun.aggregate.holistic;

/**
 * How far through the ordered values a quantile lies.
 *
 * @param value from 0 to 1
 * @param billionths the same, if it was written as a decimal that is a whole number of them; otherwise -1
 * @param descending whether it is measured from the greatest value
 */
public record Fraction(double value, long billionths, boolean descending) {
    public static final int DIGITS = 9;
    private static final long BILLION = 1_000_000_000;
    public static final Fraction HALF = new Fraction(0.5, BILLION / 2, false);

    /** The rank, from 0, of the first of {@code count} values that has this share of them at or before it. */
    public int discreteRank(int count) {
        long within = billionths >= 0
                ? Math.ceilDiv(count * billionths, BILLION)
                : count - (long) Math.floor(count - count * value);
        return ascending((int) Math.max(within, 1) - 1, count);
    }

    /** The rank that a continuous quantile starts from. */
    public int rankBefore(int count) {
        return ascending((int) ((count - 1) * value), count);
    }

    /** The rank that it moves toward. */
    public int rankAfter(int count) {
        return ascending((int) Math.ceil((count - 1) * value), count);
    }

    /** How much of the way it moves. */
    public double share(int count) {
        double place = (count - 1) * value;
        return place - Math.floor(place);
    }

    private int ascending(int rank, int count) {
        return descending ? count - 1 - rank : rank;
    }
}

package dev.gatun.syntax;

/** One key of a sort order. Nulls come last in both directions unless asked for first. */
public record OrderItem(Term term, boolean descending, boolean nullsFirst) {
    /** Another key, in the same direction. */
    public OrderItem by(Term other) {
        return new OrderItem(other, descending, nullsFirst);
    }
}

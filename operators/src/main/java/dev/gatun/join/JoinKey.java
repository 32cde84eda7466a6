package dev.gatun.join;

import dev.gatun.expression.Expression;

/** An equality of two expressions of one type: {@code left} over a join's left input, {@code right} over its right. */
public record JoinKey(Expression left, Expression right, Nulls nulls) {
    /** What a null on either side means. */
    public enum Nulls {
        /** It matches nothing, as with {@code =}. */
        DIFFER,
        /** It matches a null, as with {@code IS NOT DISTINCT FROM}. */
        EQUAL,
        /**
         * As in {@code IN}: a left row without a match is <em>unknown</em> if the right side has rows, and the row's
         * key or one of theirs is null. MARK gives it a null and ANTI drops it. Only for those two kinds, as the one
         * key of a join without conditions.
         */
        UNKNOWN
    }

    public JoinKey(Expression left, Expression right) {
        this(left, right, Nulls.DIFFER);
    }
}

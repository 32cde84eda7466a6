package dev.gatun.join.index;

import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.search.KeySearch.OnNull;

/**
 * An inequality between the sides of a join, {@code right comparison left}, which one of its conditions holds. It lets
 * the join search for candidates, which the conditions still test.
 *
 * @param nullLeftPasses whether the condition also holds where {@code left} is null, as at an open end
 */
public record JoinBound(
        Expression right, Comparison comparison, Expression left, boolean nullLeftPasses, boolean nullRightPasses) {
    /** Whether it keeps the right values up to some point, or else those from one. */
    public boolean keepsLeast() {
        return comparison == Comparison.LESS || comparison == Comparison.LESS_OR_EQUAL;
    }

    /** Whether a null right value can pass, if only beside a null left one. */
    boolean admitsNullRight() {
        return nullRightPasses || nullLeftPasses;
    }

    /** Which right rows a null left value leaves. */
    OnNull onNullLeft() {
        return nullLeftPasses ? OnNull.ALL : nullRightPasses ? OnNull.NULLS : OnNull.NONE;
    }

    boolean isStrict() {
        return comparison == Comparison.LESS || comparison == Comparison.GREATER;
    }

    /** Whether it leaves one range of the right rows, once they are sorted by it with nulls last. */
    public boolean canSort() {
        return !nullRightPasses || !keepsLeast();
    }
}

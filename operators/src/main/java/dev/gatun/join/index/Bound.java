package dev.gatun.join.index;

import dev.gatun.expression.Comparison;

/** A {@link dev.gatun.join.JoinBound} between two columns, one of each side. */
public record Bound(int right, Comparison comparison, int left, boolean nullLeftPasses, boolean nullRightPasses) {
    /** Whether it keeps the right values up to some point, or else those from one. */
    boolean keepsLeast() {
        return comparison == Comparison.LESS || comparison == Comparison.LESS_OR_EQUAL;
    }

    boolean isStrict() {
        return comparison == Comparison.LESS || comparison == Comparison.GREATER;
    }
}

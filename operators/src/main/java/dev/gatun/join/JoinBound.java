package dev.gatun.join;

import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;

/**
 * An inequality between the sides of a join, {@code right comparison left}, which one of its conditions holds. It lets
 * the join search for candidates, which the conditions still test.
 *
 * @param nullLeftPasses whether the condition also holds where {@code left} is null, as at an open end
 */
public record JoinBound(
        Expression right, Comparison comparison, Expression left, boolean nullLeftPasses, boolean nullRightPasses) {}

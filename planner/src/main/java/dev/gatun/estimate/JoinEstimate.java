package dev.gatun.estimate;

import dev.gatun.expression.Expression;
import dev.gatun.join.JoinKey;
import dev.gatun.join.JoinKind;
import dev.gatun.plan.LogicalPlan;
import java.util.List;

/** Estimates a join from the estimates of its inputs. */
final class JoinEstimate {
    private final LogicalPlan.Join join;
    private final Estimate left;
    private final Estimate right;
    private final Matches matches;
    private final double rows;

    private JoinEstimate(LogicalPlan.Join join, Estimate left, Estimate right) {
        this.join = join;
        this.left = left;
        this.right = right;
        this.matches = Matches.of(
                left.rows(),
                join.keys().stream().map(key -> left.of(key.left())).toList(),
                right.rows(),
                join.keys().stream().map(key -> right.of(key.right())).toList(),
                Estimate.sideBySide(List.of(left, right)).selectivity(new Expression.And(join.conditions())));
        this.rows = Math.max(1, matches.rows(join.kind(), left.rows(), right.rows()));
    }

    static Estimate of(LogicalPlan.Join join, Estimate left, Estimate right) {
        JoinEstimate estimate = new JoinEstimate(join, left, right);
        JoinKind kind = join.kind();
        int leftWidth = kind.givesLeftColumns() ? left.width() : 0;
        int rightWidth = kind.givesRightColumns() ? right.width() : kind == JoinKind.MARK ? 1 : 0;
        return new Estimate(
                estimate.rows,
                left.isStream() || right.isStream(),
                leftWidth + rightWidth,
                column ->
                        column < leftWidth ? estimate.column(true, column) : estimate.column(false, column - leftWidth),
                null);
    }

    private ColumnEstimate column(boolean isLeft, int index) {
        JoinKind kind = join.kind();
        if (!isLeft && kind == JoinKind.MARK) {
            return Estimate.mark().column(0);
        }
        Estimate side = isLeft ? left : right;
        ColumnEstimate column = side.column(index);
        if (kind.givesLeftColumns() && kind.givesRightColumns() && keepsUnmatched(!isLeft)) {
            double lone = isLeft ? right.rows() * (1 - matches.rightShare()) : left.rows() * (1 - matches.leftShare());
            column = column.withNullShare(Math.clamp(lone / rows, column.nullShare(), 1));
        }
        if (keepsUnmatched(isLeft)) {
            return column.thinned(side.rows(), rows);
        }
        for (JoinKey key : join.keys()) {
            if ((isLeft ? key.left() : key.right()) instanceof Expression.Input input && input.column() == index) {
                return matched(column, isLeft ? right.of(key.right()) : left.of(key.left()));
            }
        }
        double matched = side.rows() * (isLeft ? matches.leftShare() : matches.rightShare());
        return column.thinned(side.rows(), Math.min(rows, matched));
    }

    /** The values that two keys share. They count as the larger table's, whose other foreign keys go with them. */
    private ColumnEstimate matched(ColumnEstimate key, ColumnEstimate other) {
        double shared = key.distinct() * other.distinct() / Math.max(key.domain(), other.domain());
        return (key.home().rows < other.home().rows ? other : key)
                .withValues(Math.min(shared, rows), Math.min(key.domain(), other.domain()))
                .withNullShare(keepsUnmatched(true) || keepsUnmatched(false) ? key.nullShare() : 0);
    }

    private boolean keepsUnmatched(boolean isLeft) {
        return isLeft ? join.kind().keepsUnmatchedLeft() : join.kind().keepsUnmatchedRight();
    }
}

package dev.gatun.estimate;

import dev.gatun.join.JoinKind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * How the rows of a join's two inputs are expected to match. The smaller domain of a key is taken to lie within the
 * larger, as a foreign key's does.
 *
 * @param share of all pairs of rows
 * @param leftShare of the left rows, those with a match
 */
public record Matches(double share, double leftShare, double rightShare) {
    /** Few queries ask for the rows without a match unless there are some. */
    private static final double LEAST_UNMATCHED = 0.1;

    /** Of the inputs, with the estimates of their keys, and the share of pairs with equal keys that are kept. */
    public static Matches of(
            double leftRows, List<ColumnEstimate> left, double rightRows, List<ColumnEstimate> right, double kept) {
        double equal = equalShare(left, right);
        return new Matches(
                equal * kept * defined(left) * defined(right),
                defined(left) * found(right, rightRows, equal, kept),
                defined(right) * found(left, leftRows, equal, kept));
    }

    /**
     * The share of pairs without nulls whose keys are all equal. Keys that come from one table on each side are taken
     * for a composite foreign key: they have no more combinations than the smaller table has rows.
     */
    public static double equalShare(List<ColumnEstimate> left, List<ColumnEstimate> right) {
        Map<List<ColumnEstimate.Home>, Double> combinations = new LinkedHashMap<>();
        for (int key = 0; key < left.size(); key++) {
            double rows = Math.min(left.get(key).home().rows, right.get(key).home().rows);
            combinations.merge(
                    List.of(left.get(key).home(), right.get(key).home()),
                    Math.max(left.get(key).spread(), right.get(key).spread()),
                    (first, second) -> Math.max(Math.max(first, second), Math.min(first * second, rows)));
        }
        double share = 1;
        for (double count : combinations.values()) {
            share /= count;
        }
        return Math.max(share, 1 / Estimate.MOST_ROWS);
    }

    /** How many rows a join of this kind gives. */
    public double rows(JoinKind kind, double leftRows, double rightRows) {
        double pairs = leftRows * rightRows * share;
        double loneLeft = leftRows * (1 - leftShare);
        double loneRight = rightRows * (1 - rightShare);
        return switch (kind) {
            case INNER -> pairs;
            case LEFT -> Math.max(leftRows, pairs + loneLeft);
            case RIGHT -> Math.max(rightRows, pairs + loneRight);
            case FULL -> Math.max(Math.max(leftRows, rightRows), pairs + loneLeft + loneRight);
            case SINGLE, MARK -> leftRows;
            case SEMI -> leftRows * leftShare;
            case RIGHT_SEMI -> rightRows * rightShare;
            case ANTI -> Math.max(loneLeft, leftRows * LEAST_UNMATCHED);
            case RIGHT_ANTI -> Math.max(loneRight, rightRows * LEAST_UNMATCHED);
        };
    }

    /** The chance that a key is among those of {@code rows} rows, and that one of its rows there is kept. */
    private static double found(List<ColumnEstimate> keys, double rows, double equal, double kept) {
        double distinct = 1;
        for (ColumnEstimate key : keys) {
            distinct = Math.min(rows, distinct * key.distinct());
        }
        distinct = Math.min(distinct, 1 / equal);
        return distinct * equal * (1 - Math.pow(1 - kept, rows / distinct));
    }

    private static double defined(List<ColumnEstimate> keys) {
        double share = 1;
        for (ColumnEstimate key : keys) {
            share *= 1 - key.nullShare();
        }
        return share;
    }
}

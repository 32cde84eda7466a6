package dev.gatun.reorder;

import dev.gatun.join.JoinKind;
import org.jspecify.annotations.Nullable;

/**
 * One way to join some relations, and what is expected of it.
 *
 * @param tested those whose conditions have been tested: all, unless it is a lone attachment, waiting for its join
 * @param neighbors the relations with which it shares an {@link EqualClass}
 * @param width the columns that it gives, weighted by their size
 * @param cost in nanoseconds, without reading the relations, which every order must do
 * @param avoidable the cost of its aggregations that a filter on their keys could still save
 * @param step null for a single relation
 */
record JoinTree(
        long relations,
        long tested,
        long neighbors,
        double rows,
        int width,
        double cost,
        double avoidable,
        @Nullable Step step) {
    record Step(JoinKind kind, JoinTree probe, JoinTree build) {}

    boolean isLoneAttachment() {
        return tested == 0;
    }

    int firstRelation() {
        return Long.numberOfTrailingZeros(relations);
    }
}

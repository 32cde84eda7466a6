package dev.gatun.join;

/** Which rows a join gives. A pair of rows <em>matches</em> if its keys are equal and its conditions are true. */
public enum JoinKind {
    /** Each matching pair. With neither keys nor conditions, a cross join. */
    INNER,
    /** Each matching pair, and each left row without a match, padded with nulls. */
    LEFT,
    RIGHT,
    FULL,
    /** As {@link #LEFT}, but a left row with two matches is an error: a scalar subquery. */
    SINGLE,
    /** Each left row that has a match. */
    SEMI,
    /** Each left row that has none. */
    ANTI,
    /** Each right row that has a match. */
    RIGHT_SEMI,
    /** Each right row that has none. */
    RIGHT_ANTI,
    /** Each left row, and a BOOLEAN that says whether it has a match. */
    MARK;

    public boolean givesLeftColumns() {
        return this != RIGHT_SEMI && this != RIGHT_ANTI;
    }

    public boolean givesRightColumns() {
        return this != SEMI && this != ANTI && this != MARK;
    }

    /** Whether a left row without a match affects the result. If not, it may be dropped on its way to the join. */
    public boolean keepsUnmatchedLeft() {
        return this == LEFT || this == FULL || this == SINGLE || this == ANTI || this == MARK;
    }

    public boolean keepsUnmatchedRight() {
        return this == RIGHT || this == FULL || this == RIGHT_ANTI;
    }
}

package dev.gatun;

/** Which rows a {@linkplain DataFrame#join join} gives. */
public enum JoinType {
    /** Each pair of rows that match. */
    INNER,
    /** Those pairs, and each left row without a match, padded with nulls. */
    LEFT,
    /** Those pairs, and each right row without a match. */
    RIGHT,
    /** Those pairs, and each row of either side without a match. */
    FULL,
    /** Each left row that has a match, without the right columns. */
    SEMI,
    /** Each left row that has none. */
    ANTI
}

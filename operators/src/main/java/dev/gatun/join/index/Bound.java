package dev.gatun.join.index;

/** A bound, with the column of each side that holds its operand. */
public record Bound(JoinBound rule, int right, int left) {}

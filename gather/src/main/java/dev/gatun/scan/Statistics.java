package dev.gatun.scan;

/** Estimates about a table, from which plans are chosen. Wrong ones cost time, and never change an answer. */
public interface Statistics {
    long rows();

    /** How many different values the column has, nulls aside. */
    long distinct(int column);

    /** Whether the column seems to ascend in the table's order. */
    boolean isSorted(int column);
}

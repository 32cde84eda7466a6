package dev.gatun.key;

/** One column of a sort order. */
public record SortKey(int column, boolean descending, boolean nullsFirst) {}

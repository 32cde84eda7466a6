package dev.gatun.differential;

import java.util.List;

/**
 * A query or an item of FROM, and how far SQL settles the order of its rows.
 *
 * @param ordered whether the place of every row is settled
 * @param sortedBy otherwise, the positions of the columns whose sequence of values is
 * @param rows about the most rows that it has
 */
record Relation(String sql, List<Term> columns, boolean ordered, List<Integer> sortedBy, long rows) {
    static Relation unordered(String sql, List<Term> columns, long rows) {
        return new Relation(sql, columns, false, List.of(), rows);
    }

    Term column(String name) {
        return columns.stream()
                .filter(column -> column.sql().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** Columns that together tell its rows apart, or none if no such are known. */
    List<Term> key() {
        return hasId() || sql.matches("t\\d+ AS \\w+") ? List.of(columns.getFirst()) : List.of();
    }

    /** Whether the rows are those of a {@link Table}, which its first column numbers. */
    boolean hasId() {
        return columns.getFirst().sql().equals("id");
    }
}

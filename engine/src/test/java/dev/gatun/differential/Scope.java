package dev.gatun.differential;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a query that is being made may read, and how large it may get.
 *
 * @param tables tables and WITH queries, under their names
 * @param with the definitions of those WITH queries
 * @param outer the columns of the queries around a correlated one
 * @param depth how many more levels of queries it may hold
 */
record Scope(List<Relation> tables, List<String> with, List<Term> outer, long mostRows, int depth) {
    /** The most pairs of rows to compare where no key pairs them. */
    static final long MOST_PAIRS = 200_000;

    private static final long USUAL_ROWS = 3_000;

    static Scope of(List<Relation> tables, int depth) {
        long largest = tables.stream().mapToLong(Relation::rows).max().orElseThrow();
        return new Scope(tables, List.of(), List.of(), Math.max(USUAL_ROWS, 2 * largest), depth);
    }

    /** With one table, queries have neither joins nor subqueries, and keep the order of its rows. */
    boolean hasOneTable() {
        return tables.size() == 1;
    }

    boolean isCorrelated() {
        return !outer.isEmpty();
    }

    Scope deeper() {
        return new Scope(tables, with, outer, mostRows, depth - 1);
    }

    /** For a part that is paired with each of {@code rows} rows. */
    Scope dividedBy(long rows) {
        return new Scope(tables, with, outer, mostRows / Math.max(1, rows), depth);
    }

    /** For a subquery that reads {@code columns} of each of {@code rows} rows. */
    Scope correlated(List<Term> columns, long rows) {
        // An engine may run it once for values that are equal.
        List<Term> all = Stream.concat(outer.stream(), columns.stream().map(Term::amongEquals))
                .toList();
        return new Scope(tables, with, all, isCorrelated() ? mostRows : MOST_PAIRS, depth).dividedBy(rows);
    }

    /** A scope in which {@code query} is read as often as all the other tables. */
    Scope defining(Relation query, String definition) {
        List<Relation> more = new ArrayList<>(tables);
        more.addAll(Collections.nCopies(tables.size(), query));
        return new Scope(
                more, Stream.concat(with.stream(), Stream.of(definition)).toList(), outer, mostRows, depth);
    }

    /** One that is small enough, or else the smallest. */
    Relation table(Dice dice) {
        List<Relation> fitting =
                tables.stream().filter(table -> table.rows() <= mostRows).toList();
        return fitting.isEmpty()
                ? Collections.min(tables, Comparator.comparingLong(Relation::rows))
                : dice.pick(fitting);
    }

    /** A query for the number of rows of {@code from}, which stops once they are too many. */
    String counting(String from) {
        return (with.isEmpty() ? "" : "WITH " + String.join(", ", with))
                + " SELECT count(*) FROM (SELECT 1 FROM %s LIMIT %d)".formatted(from, mostRows + 1);
    }
}

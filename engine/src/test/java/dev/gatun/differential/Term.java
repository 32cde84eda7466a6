package dev.gatun.differential;

import java.util.List;
import java.util.stream.Collectors;

/**
 * An expression or a column, and how far SQL settles its value.
 *
 * @param family the same for columns of any table that draw on the same values; empty for other terms
 */
record Term(String sql, Kind kind, Match match, String family) {
    enum Match {
        IDENTICAL,
        /** Any of several {@linkplain Kind#hasTwins equal values}, as the key of a group is. */
        EQUAL,
        /** A float that depends on the order of additions. */
        CLOSE
    }

    Term(String sql, Kind kind) {
        this(sql, kind, Match.IDENTICAL);
    }

    Term(String sql, Kind kind, Match match) {
        this(sql, kind, match, "");
    }

    static String list(List<Term> terms) {
        return terms.stream().map(Term::sql).collect(Collectors.joining(", "));
    }

    Term named(String name) {
        return new Term(name, kind, match, family);
    }

    /** This, after a step that keeps one of several equal values. */
    Term amongEquals() {
        return kind.hasTwins() && match == Match.IDENTICAL ? new Term(sql, kind, Match.EQUAL, family) : this;
    }
}

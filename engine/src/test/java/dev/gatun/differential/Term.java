package dev.gatun.differential;

/** An expression or a column, and how far SQL settles its value. */
record Term(String sql, Kind kind, Match match) {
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

    Term named(String name) {
        return new Term(name, kind, match);
    }

    /** This, after a step that keeps one of several equal values. */
    Term amongEquals() {
        return kind.hasTwins() && match == Match.IDENTICAL ? new Term(sql, kind, Match.EQUAL) : this;
    }
}

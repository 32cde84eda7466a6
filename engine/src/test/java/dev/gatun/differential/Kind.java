package dev.gatun.differential;

import java.util.List;

/** A family of types whose values can meet in one comparison or CASE without a cast that fails. */
enum Kind {
    BOOL("BOOLEAN", "true", "false"),
    INT("INTEGER", "0", "1", "-1", "7", "100", "2147483647"),
    /** An INTEGER of at most three digits, on which arithmetic is safe. */
    SMALL("INTEGER", "0", "1", "-1", "2", "3", "12", "13", "-40"),
    /** At most 20 digits before the point and 10 after it. */
    DECIMAL("DECIMAL(9,2)", "0", "0.5", "-2.25", "100"),
    WIDE("DECIMAL(38,4)", "0", "-1.5", "1e30"),
    FLOAT("DOUBLE", "0", "-0.0", "1.5", "nan", "inf", "-inf"),
    TEXT("VARCHAR", "", "a", "é", "12", "twelve bytes", "thirteen byte"),
    BLOB("BLOB", "", "a", "\\xFF\\x00"),
    DATE("DATE", "1970-01-01", "2020-02-29"),
    TIME("TIME", "00:00:00", "12:30:00.5"),
    TIME_NS("TIME_NS", "00:00:00.000000001"),
    TIMESTAMP("TIMESTAMP", "1969-12-31 23:59:59.5", "2020-02-29 12:00:00"),
    TIMESTAMP_NS("TIMESTAMP_NS", "1970-01-01 00:00:00.000000001"),
    INSTANT("TIMESTAMPTZ", "1970-01-01 00:00:00+00", "2021-11-07 05:30:00+02"),
    INTERVAL("INTERVAL", "1 month", "30 days", "24 hours", "1 day", "-90 minutes"),
    NULL("NULL");

    final String sql;

    @SuppressWarnings("ImmutableEnumChecker")
    final List<String> constants;

    Kind(String sql, String... constants) {
        this.sql = sql;
        this.constants = List.of(constants);
    }

    /** Whether values can be equal and yet differ, as 0.0 and -0.0 do, or a month and 30 days. */
    boolean hasTwins() {
        return this == FLOAT || this == INTERVAL;
    }
}

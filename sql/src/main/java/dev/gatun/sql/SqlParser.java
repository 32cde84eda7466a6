package dev.gatun.sql;

import java.util.List;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.Statement;

/** Reads SQL. Thread-safe. */
public final class SqlParser {
    private SqlParser() {}

    /** Parses exactly one statement, which may end in a semicolon. */
    public static Statement parse(String sql) {
        return parse(new SqlText(sql, Position.START));
    }

    public static Statement parse(SqlText sql) {
        throw new UnsupportedOperationException();
    }

    /** Cuts a script at its semicolons, leaving out empty statements. Never fails: parsing each part may. */
    public static List<SqlText> split(String script) {
        throw new UnsupportedOperationException();
    }
}

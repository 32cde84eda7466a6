package dev.gatun.sqllogic;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.Objects;

/** Computes the same calls on Gatun and on DuckDB. */
final class Agreement {
    private Agreement() {}

    /** Adds to {@code wrong} the first row of each call that differs. {@code from} has the rows of the table r. */
    static void compare(String calls, String from, Database gatun, Database duckDb, List<String> wrong)
            throws SQLException {
        String sql = "SELECT id, " + calls + " FROM " + from + " WHERE id % 7 <> 3 ORDER BY id";
        List<List<String>> expected = duckDb.query(sql);
        List<List<String>> actual = gatun.query(sql);
        assertThat(actual).hasSameSizeAs(expected);
        for (int column = 1; column < expected.getFirst().size(); column++) {
            for (int row = 1; row < expected.size(); row++) {
                String right = expected.get(row).get(column);
                String given = actual.get(row).get(column);
                if (!Objects.equals(given, right)) {
                    List<String> inputs = duckDb.query(
                                    "FROM r WHERE id = " + expected.get(row).getFirst())
                            .getLast();
                    wrong.add("%n%s gives %s, not %s, for %s"
                            .formatted(expected.getFirst().get(column), given, right, inputs));
                    break;
                }
            }
        }
    }
}

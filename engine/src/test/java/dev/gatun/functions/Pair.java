package dev.gatun.functions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.Gatun;
import dev.gatun.RowCursor;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Gatun and DuckDB in one time zone, over the same table. Closing it reports every difference in their answers. */
final class Pair implements AutoCloseable {
    private static final String ERROR = "error";

    private final Gatun gatun;
    private final Connection duckDb;
    private final List<String> differences = new ArrayList<>();
    private int rows;

    Pair(String zone) throws SQLException {
        gatun = Gatun.builder().threads(1).timeZone(ZoneId.of(zone)).open();
        duckDb = DriverManager.getConnection("jdbc:duckdb:");
        onDuckDb("SET autoinstall_known_extensions = false; SET threads = 1; PRAGMA disable_optimizer");
        onDuckDb("SET TimeZone = '" + zone + "'");
    }

    /** Makes the table that later expressions read: {@code select} over rows of text in columns named x and y. */
    void load(String select, List<String> xs, List<String> ys) throws SQLException {
        rows = xs.size();
        String values = IntStream.range(0, rows)
                .mapToObj(row -> "(" + row + ", '" + xs.get(row) + "', '" + ys.get(row) + "')")
                .collect(Collectors.joining(", "));
        String create =
                "CREATE OR REPLACE TABLE t AS SELECT id, " + select + " FROM (VALUES " + values + ") v(id, x, y)";
        gatun.sql(create).execute();
        onDuckDb(create);
    }

    /** Compares types and values. A row on which one engine fails must fail on the other. */
    void same(String... expressions) {
        for (String expression : expressions) {
            compare(expression, expression, 0);
        }
    }

    /** As {@link #same}, for functions whose last bits differ between C's library and Java's. */
    void near(String... expressions) {
        for (String expression : expressions) {
            compare(expression, expression, 1e-14);
        }
    }

    /** Compares an expression with another, which says the same in a way that DuckDB gets right. */
    void sameAs(String expression, String reference) {
        compare(expression, reference, 0);
    }

    private void compare(String expression, String reference, double tolerance) {
        List<String> ours = eachRow(expression, this::askGatun);
        List<String> theirs = eachRow(reference, this::askDuckDb);
        assertThat(theirs).as(reference).anyMatch(each -> !each.equals(ERROR));
        IntStream.range(0, rows)
                .filter(row -> !agree(ours.get(row), theirs.get(row), tolerance))
                .limit(2)
                .forEach(row -> differences.add(expression + " of "
                        + askGatun("SELECT a::VARCHAR, b::VARCHAR FROM t WHERE id = " + row) + " gives " + ours.get(row)
                        + ", not " + theirs.get(row)));
    }

    /** One failing row fails a query, so the rows are then asked for singly. */
    private List<String> eachRow(String expression, Function<String, List<String>> ask) {
        String select = "SELECT typeof(r), r::VARCHAR FROM (SELECT id, " + expression + " AS r FROM t)";
        List<String> all = ask.apply(select + " ORDER BY id");
        return all.size() == rows
                ? all
                : IntStream.range(0, rows)
                        .mapToObj(row -> ask.apply(select.replace(" FROM t)", " FROM t WHERE id = " + row + ")"))
                                .getFirst())
                        .toList();
    }

    private static boolean agree(String ours, String theirs, double tolerance) {
        String finite = "DOUBLE -?\\d.*";
        if (tolerance == 0 || !ours.matches(finite) || !theirs.matches(finite)) {
            return ours.equals(theirs);
        }
        double expected = Double.parseDouble(theirs.substring("DOUBLE ".length()));
        return Math.abs(Double.parseDouble(ours.substring("DOUBLE ".length())) - expected)
                <= tolerance * Math.abs(expected);
    }

    private List<String> askGatun(String sql) {
        List<String> answers = new ArrayList<>();
        try (RowCursor row = gatun.sql(sql).textCursor()) {
            while (row.next()) {
                answers.add(row.getString(0) + " " + (row.isNull(1) ? null : row.getString(1)));
            }
            return answers;
        } catch (GatunException failure) {
            assertThat(failure.code()).as(sql + ": " + failure).isNotEqualTo(ErrorCode.INTERNAL);
            return List.of(ERROR);
        }
    }

    private List<String> askDuckDb(String sql) {
        List<String> answers = new ArrayList<>();
        try (Statement statement = duckDb.createStatement();
                ResultSet row = statement.executeQuery(sql)) {
            while (row.next()) {
                answers.add((row.getString(1).replace("HUGEINT", "DECIMAL(38,0)") + " " + row.getString(2))
                        .replace("-nan", "nan"));
            }
            return answers;
        } catch (SQLException _) {
            return List.of(ERROR);
        }
    }

    private void onDuckDb(String sql) throws SQLException {
        try (Statement statement = duckDb.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public void close() throws SQLException {
        gatun.close();
        duckDb.close();

        assertThat(differences).isEmpty();
    }
}

package dev.gatun.differential;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.Data;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.duckdb.DuckDBConnection;

/** DuckDB, which runs each query nearly as it is written: on one thread, and with little or none of its optimizer. */
final class Oracle implements AutoCloseable {
    /** Errors that right queries get. The last is for a key that is an AND, when HAVING has it inside another. */
    private static final Pattern NO_ANSWER = Pattern.compile(
            "(Conversion|Out of Range|Invalid Input|INTERNAL|Not implemented) Error|must appear in the GROUP BY");

    private final BufferAllocator allocator = new RootAllocator();
    private final DuckDBConnection connection;

    Oracle() throws SQLException {
        // Some queries end in an internal error, which would otherwise close the database.
        connection = DriverManager.getConnection("jdbc:duckdb:;disable_database_invalidation=true")
                .unwrap(DuckDBConnection.class);
        execute("SET autoinstall_known_extensions = false; SET threads = 1; SET TimeZone = 'UTC'");
        execute("SET max_execution_time = 20000");
        String others =
                "SELECT string_agg(name) FROM duckdb_optimizers() WHERE name NOT IN ('filter_pushdown', 'join_order')";
        execute("SET disabled_optimizers = '" + rows(others).getFirst()[0] + "'");
    }

    /** Whether to make joins of the conditions in WHERE. Without that, they filter cross products. */
    void findJoins(boolean find) throws SQLException {
        execute(find ? "PRAGMA enable_optimizer" : "PRAGMA disable_optimizer");
    }

    /** Makes the table, and returns some of its values as literals. */
    List<Term> load(String name, Table table, Dice dice) throws SQLException, IOException {
        try (TableReader reader = new TableReader(table, TableReader.Encodings.PLAIN, table::rows, dice, allocator);
                ArrowArrayStream stream = ArrowArrayStream.allocateNew(allocator)) {
            Data.exportArrayStream(allocator, reader, stream);
            connection.registerArrowStream("arrow", stream);
            String columns = table.columns().stream()
                    .map(column -> column.name() + "::" + column.type().sql() + " AS " + column.name())
                    .collect(joining(", "));
            execute("CREATE OR REPLACE TABLE " + name + " AS SELECT " + columns + " FROM arrow; DROP VIEW arrow");
        }
        List<Term> literals = new ArrayList<>();
        for (String[] row : texts("FROM " + name + " WHERE id % " + (table.rows() / 8 + 1) + " = 0")) {
            for (int column = 0; column < row.length; column++) {
                ColumnType type = table.columns().get(column).type();
                if (row[column] != null && !row[column].contains("\0")) {
                    literals.add(Terms.literal(row[column], type.sql(), type.kind()));
                }
            }
        }
        return literals;
    }

    /** An AND for a WHERE, which DuckDB gets as a CASE because it might put the guard last. */
    static String andThen(String guard, String condition) {
        return "/*if*/ " + guard + " /*then*/ AND " + condition + " /*end*/";
    }

    Outcome run(String query) throws SQLException {
        String sql = withGuards(query);
        try {
            // Parsing is most of the cost, so the types come with the values if there are any.
            List<String[]> both = rows("SELECT typeof(COLUMNS(*)), COLUMNS(*)::VARCHAR FROM (" + sql + ")");
            if (both.isEmpty()) {
                return new Outcome.Answer(
                        rows("DESCRIBE " + sql).stream().map(row -> row[1]).toList(), both);
            }
            int width = both.getFirst().length / 2;
            return new Outcome.Answer(
                    List.of(Arrays.copyOf(both.getFirst(), width)),
                    both.stream()
                            .map(row -> Arrays.copyOfRange(row, width, row.length))
                            .toList());
        } catch (SQLException failure) {
            if (!NO_ANSWER.matcher(failure.getMessage()).find()) {
                throw failure;
            }
            return new Outcome.Failure(failure.getMessage());
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
        allocator.close();
    }

    private static String withGuards(String query) {
        return query.replace("/*if*/", "CASE WHEN")
                .replace("/*then*/ AND", "THEN")
                .replace("/*end*/", "END");
    }

    private List<String[]> texts(String sql) throws SQLException {
        return rows("SELECT COLUMNS(*)::VARCHAR FROM (" + sql + ")");
    }

    private List<String[]> rows(String sql) throws SQLException {
        List<String[]> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            int width = result.getMetaData().getColumnCount();
            while (result.next()) {
                String[] row = new String[width];
                for (int column = 0; column < width; column++) {
                    row[column] = result.getString(column + 1);
                }
                rows.add(row);
            }
        }
        return rows;
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}

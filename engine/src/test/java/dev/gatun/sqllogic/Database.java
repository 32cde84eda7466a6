package dev.gatun.sqllogic;

import dev.gatun.DataFrame;
import dev.gatun.Gatun;
import dev.gatun.RowCursor;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** An engine that runs scripts. */
sealed interface Database extends AutoCloseable {
    void execute(String sql) throws SQLException;

    /** The names of the columns, and then the rows as text. */
    List<List<String>> query(String sql) throws SQLException;

    @Override
    void close() throws SQLException;

    record OfGatun(Gatun engine) implements Database {
        @Override
        public void execute(String sql) {
            engine.sql(sql).execute();
        }

        @Override
        public List<List<String>> query(String sql) {
            DataFrame result = engine.sql(sql);
            List<String> names = result.schema().names();
            List<List<String>> lines = new ArrayList<>(List.of(names));
            try (RowCursor row = result.textCursor()) {
                while (row.next()) {
                    lines.add(IntStream.range(0, names.size())
                            .mapToObj(column -> row.isNull(column) ? null : row.getString(column))
                            .toList());
                }
            }
            return lines;
        }

        @Override
        public void close() {
            engine.close();
        }
    }

    record OfDuckDb(Connection connection) implements Database {
        static OfDuckDb open() throws SQLException {
            OfDuckDb database = new OfDuckDb(DriverManager.getConnection("jdbc:duckdb:"));
            database.execute("SET autoinstall_known_extensions = false");
            database.execute("SET TimeZone = 'UTC'");
            return database;
        }

        @Override
        public void execute(String sql) throws SQLException {
            try (Statement statement = connection.createStatement()) {
                statement.execute(sql);
            }
        }

        @Override
        public List<List<String>> query(String sql) throws SQLException {
            List<String> names = new ArrayList<>();
            List<List<String>> lines = new ArrayList<>(List.of(names));
            try (Statement statement = connection.createStatement()) {
                try (ResultSet result = statement.executeQuery(sql)) {
                    for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                        names.add(result.getMetaData().getColumnLabel(column));
                    }
                }
                try (ResultSet row = statement.executeQuery("SELECT COLUMNS(*)::VARCHAR FROM (" + sql + "\n)")) {
                    while (row.next()) {
                        List<String> values = new ArrayList<>();
                        for (int column = 1; column <= names.size(); column++) {
                            values.add(row.getString(column));
                        }
                        lines.add(values);
                    }
                }
            }
            return lines;
        }

        @Override
        public void close() throws SQLException {
            connection.close();
        }
    }
}

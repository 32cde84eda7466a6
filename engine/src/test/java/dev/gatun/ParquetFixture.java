package dev.gatun;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** DuckDB beside the engine, to write Parquet files and to say what they hold. */
abstract class ParquetFixture extends EngineFixture {
    @TempDir
    Path folder;

    private final Connection duck = connect();

    @AfterEach
    final void closeDuck() throws SQLException {
        duck.close();
    }

    /** As {@link #rows}. Nothing for a statement without a result. */
    final List<String> duck(String sql) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Statement statement = duck.createStatement()) {
            if (statement.execute(sql)) {
                ResultSet result = statement.getResultSet();
                while (result.next()) {
                    StringJoiner row = new StringJoiner("|");
                    for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                        // DuckDB prints a NaN's sign.
                        row.add(String.valueOf(result.getString(column)).replace("-nan", "nan"));
                    }
                    rows.add(row.toString());
                }
            }
        }
        return rows;
    }

    /** Compares the rows as text, in order. */
    final void assertAsInDuck(String query) throws SQLException {
        assertSameRows(rows(db.sql(query)), query);
    }

    final void assertSameRows(List<String> ours, String duckQuery) throws SQLException {
        List<String> theirs = duck("SELECT COLUMNS(*)::VARCHAR FROM (" + duckQuery + ")");
        for (int row = 0; row < Math.min(ours.size(), theirs.size()); row++) {
            assertThat(ours.get(row)).as("row %d of %s", row, duckQuery).isEqualTo(theirs.get(row));
        }
        assertThat(ours.size()).as("rows of %s", duckQuery).isEqualTo(theirs.size());
    }

    /** The same file behind another provider, whose bytes are all fetched before they are decoded. */
    static FileSystem zipped(Path file) throws IOException {
        FileSystem zip = FileSystems.newFileSystem(
                file.resolveSibling(file.getFileName() + ".zip"), Map.of("create", true, "noCompression", true));
        Files.copy(file, zip.getPath("/file.parquet"));
        return zip;
    }

    private static Connection connect() {
        try {
            Connection connection = DriverManager.getConnection("jdbc:duckdb:");
            try (Statement statement = connection.createStatement()) {
                statement.execute("SET autoinstall_known_extensions = false; SET threads = 1; SET TimeZone = 'UTC'");
            }
            return connection;
        } catch (SQLException failure) {
            throw new IllegalStateException(failure);
        }
    }
}

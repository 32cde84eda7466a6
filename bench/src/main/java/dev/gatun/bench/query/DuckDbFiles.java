package dev.gatun.bench.query;

import dev.gatun.bench.data.DataFolder;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;

/** Parquet and CSV files as DuckDB writes them by default. */
final class DuckDbFiles {
    private DuckDbFiles() {}

    /** The rows of {@code table}, in a file beside its Arrow one that both engines are to read. */
    static Table as(String extension, Table table, DataFolder data) {
        return new Table(table.name(), Table.Form.SHARED_FILE, () -> {
            String name = table.source().file().getFileName().toString().replaceFirst("arrow$", extension);
            return data.file(name, file -> write(table, data.folder().resolve("duckdb-" + name), file));
        });
    }

    private static void write(Table table, Path temporary, FileChannel file) throws IOException {
        try (DuckDbContender duckDb =
                new DuckDbContender(Runtime.getRuntime().availableProcessors(), DuckDbContender.Storage.PLAIN)) {
            duckDb.load(table);
            duckDb.execute("COPY " + table.name() + " TO " + Table.quoted(temporary));
            Files.copy(temporary, Channels.newOutputStream(file));
        } catch (SQLException e) {
            throw new IOException(e);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }
}

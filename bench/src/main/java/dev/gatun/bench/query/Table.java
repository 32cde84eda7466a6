package dev.gatun.bench.query;

import java.io.IOException;
import java.nio.file.Path;

/** A table of a workload. Its file is generated only when it is asked for. */
public record Table(String name, Form form, Source source) {
    /** How Gatun is given the table. DuckDB loads it into a table of its own, unless the file is shared. */
    public enum Form {
        ARROW_FILE,
        ARROW_BATCHES,
        LOADED,
        /** A Parquet or CSV file that both read at each query. */
        SHARED_FILE
    }

    /** The statement that names a shared file. */
    String asView() throws IOException {
        return "CREATE VIEW " + name + " AS SELECT * FROM " + quoted(source.file());
    }

    static String quoted(Path file) {
        return "'" + file.toString().replace("'", "''") + "'";
    }

    /** Gives the file with the rows: Arrow IPC, unless it is shared. */
    @FunctionalInterface
    public interface Source {
        Path file() throws IOException;
    }
}

package dev.gatun.bench.query;

import java.io.IOException;
import java.nio.file.Path;

/** A table of a workload. Its file is generated only when it is asked for. */
public record Table(String name, Form form, Source source) {
    /** How Gatun is given the table. DuckDB always loads it into a table of its own. */
    public enum Form {
        ARROW_FILE,
        ARROW_BATCHES,
        LOADED
    }

    /** Gives the Arrow IPC file with the rows. */
    @FunctionalInterface
    public interface Source {
        Path file() throws IOException;
    }
}

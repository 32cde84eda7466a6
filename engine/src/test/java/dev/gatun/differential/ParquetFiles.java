package dev.gatun.differential;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Collectors;

/** Puts tables into Parquet files that both engines then read. Either of them writes each file. */
final class ParquetFiles {
    private static final long AMPLE_MEMORY = 1L << 30;

    private ParquetFiles() {}

    /** Options of COPY that both engines have. */
    static String options(Dice dice) {
        return " (COMPRESSION %s, ROW_GROUP_SIZE %d)"
                .formatted(dice.oneOf("snappy", "zstd", "uncompressed"), 50 * dice.size(4_000));
    }

    /** Replaces DuckDB's table by what it reads from the file. */
    static Path write(String name, Table table, Oracle oracle, Dice dice, Path folder)
            throws SQLException, IOException {
        Path file = folder.resolve(name + ".parquet");
        String columns = table.columns().stream().map(ParquetFiles::storable).collect(Collectors.joining(", "));
        String copy = "COPY (SELECT " + columns + " FROM " + name + ") TO '" + file + "'";
        if (dice.percent(50)) {
            oracle.execute("%s (COMPRESSION %s, PARQUET_VERSION %s, ROW_GROUP_SIZE %d, DICTIONARY_SIZE_LIMIT %d)"
                    .formatted(
                            copy,
                            dice.oneOf("snappy", "zstd", "gzip", "lz4", "brotli", "uncompressed"),
                            dice.oneOf("v1", "v2"),
                            2048 * dice.size(60),
                            dice.size(100_000) - 1));
        } else {
            try (Trial trial = new Trial(table.rows(), AMPLE_MEMORY, dice, folder)) {
                trial.register(name, table, true);
                trial.fillTables(null);
                trial.engine.sql(copy + options(dice));
            }
        }
        oracle.execute("CREATE OR REPLACE TABLE " + name + " AS SELECT " + columns + " FROM '" + file + "'");
        return file;
    }

    private static String storable(Table.Data column) {
        return switch (column.type().sql()) {
            // Parquet's intervals have neither signs nor microseconds.
            case "INTERVAL" -> "NULL::INTERVAL AS " + column.name();
            // Parquet has no seconds, and DuckDB reads milliseconds as microseconds.
            case "TIMESTAMP_S", "TIMESTAMP_MS" -> column.name() + "::TIMESTAMP_MS AS " + column.name();
            default -> column.name();
        };
    }
}

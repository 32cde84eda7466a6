package dev.gatun.bench.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** The tables and queries of TPC-H, from Trino's port of dbgen. */
public final class Tpch {
    public static final int QUERIES = 22;

    private Tpch() {}

    public static <R extends TpchEntity> Path file(DataFolder data, TpchTable<R> table, double scale)
            throws IOException {
        List<GeneratedColumn<R>> columns =
                table.getColumns().stream().map(Tpch::column).toList();
        return data.file(
                "tpch-" + table.getTableName() + "-" + scale + ".arrow",
                file -> ArrowFiles.write(
                        file, columns, table.createGenerator(scale, 1, 1).iterator()));
    }

    /** The statements that define the query's views, if it has any, and then the query. */
    public static List<String> statements(int number) throws IOException {
        try (InputStream text = TpchTable.class.getResourceAsStream("queries/q" + number + ".sql")) {
            String script = new String(requireNonNull(text).readAllBytes(), UTF_8).replaceAll("--.*", "");
            return Arrays.stream(script.split(";"))
                    .map(String::strip)
                    .filter(statement -> !statement.isEmpty())
                    .toList();
        }
    }

    private static <R extends TpchEntity> GeneratedColumn<R> column(TpchColumn<R> column) {
        String name = column.getColumnName();
        return switch (column.getType().getBase()) {
            case IDENTIFIER -> GeneratedColumn.bigint(name, column::getIdentifier);
            case INTEGER -> GeneratedColumn.integer(name, column::getInteger);
            case DATE -> GeneratedColumn.date(name, column::getDate);
            case DOUBLE -> GeneratedColumn.money(name, 15, row -> Math.round(100 * column.getDouble(row)));
            case VARCHAR -> GeneratedColumn.text(name, column::getString);
        };
    }
}

package dev.gatun.bench.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.Column;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** The tables of TPC-DS, from Trino's port of dsdgen, and its queries, as Spark's tests have them. */
public final class Tpcds {
    private static final int TEMPLATES = 99;
    private static final Set<Integer> IN_TWO_PARTS = Set.of(14, 23, 24, 39);

    private static final int DEMOGRAPHICS = 1_920_800;

    private Tpcds() {}

    public static List<String> tables() {
        return Table.getBaseTables().stream()
                .filter(table -> table != Table.DBGEN_VERSION)
                .map(Table::getName)
                .toList();
    }

    /**
     * The generator keeps all its customer demographics below scale 1, where they would be most of the data. So there
     * they are cut in proportion, and the keys that refer to them wrap around.
     */
    public static Path file(DataFolder data, String name, double scale) throws IOException {
        Table table = Table.getTable(name);
        int demographics = (int) Math.ceil(DEMOGRAPHICS * Math.min(1, scale));
        List<GeneratedColumn<List<String>>> columns = Arrays.stream(table.getColumns())
                .map(column -> column(column, demographics))
                .toList();
        Results results = Results.constructResults(
                table, Session.getDefaultSession().withScale(scale).withTable(table));
        return data.file(
                "tpcds-" + name + "-" + scale + ".arrow",
                file -> ArrowFiles.write(
                        file,
                        columns,
                        StreamSupport.stream(results.spliterator(), false)
                                .map(List::getFirst)
                                .limit(table == Table.CUSTOMER_DEMOGRAPHICS ? demographics : Long.MAX_VALUE)
                                .iterator()));
    }

    /** From {@code q1} to {@code q99}, with {@code q14a}, {@code q14b} and so on: 103 in all. */
    public static List<String> queries() {
        return IntStream.rangeClosed(1, TEMPLATES)
                .boxed()
                .flatMap(number -> IN_TWO_PARTS.contains(number)
                        ? Stream.of("q" + number + "a", "q" + number + "b")
                        : Stream.of("q" + number))
                .toList();
    }

    /** The text in DuckDB's dialect, which reserves {@code at}, and with the generator's name for one column. */
    public static String text(String query) throws IOException {
        try (InputStream text = Tpcds.class.getResourceAsStream("/tpcds/" + query + ".sql")) {
            return new String(requireNonNull(text, query).readAllBytes(), UTF_8)
                    .replace('`', '"')
                    .replace(") at,", ") \"at\",")
                    .replaceAll("\\bc_last_review_date\\b", "c_last_review_date_sk")
                    .strip();
        }
    }

    private static GeneratedColumn<List<String>> column(Column column, int demographics) {
        String name = column.getName();
        int at = column.getPosition();
        GeneratedColumn<List<String>> values = switch (column.getType().getBase()) {
            case IDENTIFIER, INTEGER ->
                name.endsWith("cdemo_sk")
                        ? GeneratedColumn.integer(name, row -> (Integer.parseInt(row.get(at)) - 1) % demographics + 1)
                        : GeneratedColumn.integer(name, row -> Integer.parseInt(row.get(at)));
            case DATE ->
                GeneratedColumn.date(
                        name, row -> (int) LocalDate.parse(row.get(at)).toEpochDay());
            case DECIMAL ->
                GeneratedColumn.money(
                        name,
                        column.getType().getPrecision().orElseThrow(),
                        row -> new BigDecimal(row.get(at)).movePointRight(2).longValueExact());
            case VARCHAR, CHAR, TIME -> GeneratedColumn.text(name, row -> row.get(at));
        };
        return values.nullWhen(row -> row.get(at) == null);
    }
}

package dev.gatun.bench.query;

import dev.gatun.bench.data.Tpch;
import dev.gatun.bench.measure.Session;
import dev.gatun.bench.measure.Suite;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The 22 queries of TPC-H. */
public enum TpchSuite implements Suite {
    LOADED,
    ARROW,
    PARQUET;

    @Override
    public void run(Session session) throws Exception {
        workload(session).run(session);
    }

    Workload workload(Session session) throws IOException {
        List<Query> queries = new ArrayList<>();
        for (int number = 1; number <= Tpch.QUERIES; number++) {
            queries.add(query(number));
        }
        return switch (this) {
            case LOADED ->
                new Workload(
                        "tpch: Gatun on loaded tables",
                        tables(session, Table.Form.LOADED),
                        queries,
                        List.of(new Goal("all 22", queries, 1.2, 0.6)));
            case ARROW ->
                new Workload(
                        "tpch-arrow: Gatun straight over Arrow files",
                        tables(session, Table.Form.ARROW_FILE),
                        queries,
                        List.of(new Goal("q1 and q6", List.of(query(1), query(6)), 1.5, 1)));
            case PARQUET ->
                new Workload(
                        "tpch-parquet: Gatun over Parquet files that DuckDB wrote",
                        tables(session, Table.Form.ARROW_FILE).stream()
                                .map(table -> DuckDbFiles.as("parquet", table, session.data()))
                                .toList(),
                        queries,
                        List.of(new Goal("all 22", queries, 1.2, 0.6)));
        };
    }

    public static Table lineitem(Session session) {
        return table(session, TpchTable.LINE_ITEM, Table.Form.ARROW_FILE);
    }

    public static Query query(int number) throws IOException {
        List<String> statements = Tpch.statements(number);
        return Query.ordered("q" + number, statements.getLast())
                .withViews(statements.subList(0, statements.size() - 1));
    }

    private static List<Table> tables(Session session, Table.Form form) {
        return TpchTable.getTables().stream()
                .map(table -> table(session, table, form))
                .toList();
    }

    private static Table table(Session session, TpchTable<?> table, Table.Form form) {
        return new Table(table.getTableName(), form, () -> Tpch.file(session.data(), table, session.scale()));
    }
}

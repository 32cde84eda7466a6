package dev.gatun.bench.query;

import dev.gatun.bench.measure.Session;
import dev.gatun.bench.measure.Suite;
import java.util.List;

/** ASOF and range joins of trades with quotes, neither of which is stored in order. */
public final class RangeJoinsSuite implements Suite {
    @Override
    public void run(Session session) throws Exception {
        String rows =
                "CREATE OR REPLACE TABLE %s AS SELECT n * %d %% 1000003 %% 1000 AS symbol, n * %d %% 1000000007 AS moment,"
                        + " n %% 997 AS %s FROM range(%d) AS r(n)";
        List<String> tables = List.of(
                rows.formatted("trades", 7919, 48_271_003, "shares", session.scaled(10_000_000)),
                rows.formatted("quotes", 104_729, 16_807_001, "price", session.scaled(1_000_000)));
        String sums = "SELECT count(*), sum(shares * price) FROM trades t ";
        Query asOf = query("asof", tables, sums + "ASOF JOIN quotes q USING (symbol, moment)");
        List<Query> queries = List.of(
                asOf,
                query("asof-no-key", tables, sums + "ASOF JOIN quotes q ON t.moment >= q.moment"),
                query(
                        "range-intervals",
                        tables,
                        sums
                                + "JOIN quotes q ON t.moment BETWEEN q.moment AND q.moment + 2 * price WHERE shares < 100"));
        new Workload(
                        "range-joins: Gatun on loaded tables",
                        List.of(),
                        queries,
                        List.of(new Goal("ASOF", List.of(asOf), 2, 2)))
                .run(session);
    }

    private static Query query(String name, List<String> tables, String sql) {
        return Query.ordered(name, sql).withViews(tables);
    }
}

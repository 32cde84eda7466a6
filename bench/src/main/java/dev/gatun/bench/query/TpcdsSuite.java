package dev.gatun.bench.query;

import dev.gatun.bench.data.Tpcds;
import dev.gatun.bench.measure.Session;
import dev.gatun.bench.measure.Suite;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The queries of TPC-DS. */
public final class TpcdsSuite implements Suite {
    @Override
    public void run(Session session) throws Exception {
        workload(session).run(session);
    }

    static Workload workload(Session session) throws IOException {
        List<Query> queries = new ArrayList<>();
        for (String name : Tpcds.queries()) {
            queries.add(Query.tied(name, Tpcds.text(name)));
        }
        List<Table> tables = Tpcds.tables().stream()
                .map(name ->
                        new Table(name, Table.Form.LOADED, () -> Tpcds.file(session.data(), name, session.scale())))
                .toList();
        return new Workload(
                "tpcds: Gatun on loaded tables",
                tables,
                queries,
                List.of(new Goal("all " + queries.size(), queries, 1, 0)));
    }
}

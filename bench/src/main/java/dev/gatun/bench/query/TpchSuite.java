package dev.gatun.bench.query;

import dev.gatun.bench.data.Tpch;
import dev.gatun.bench.measure.Session;
import dev.gatun.bench.measure.Suite;
import java.io.IOException;
import java.util.List;

/** The TPC-H queries that read one table. */
public final class TpchSuite implements Suite {
    @Override
    public void run(Session session) throws Exception {
        new Workload(
                        "tpch: Gatun straight over an Arrow file",
                        List.of(lineitem(session)),
                        List.of(query(1), query(6)),
                        new Workload.Goal(1.5, 1))
                .run(session);
    }

    public static Table lineitem(Session session) {
        return new Table("lineitem", Table.Form.ARROW_FILE, () -> Tpch.lineitem(session.data(), session.scale()));
    }

    public static Query query(int number) throws IOException {
        return Query.ordered("q" + number, Tpch.query(number));
    }
}

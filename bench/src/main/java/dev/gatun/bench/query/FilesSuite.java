package dev.gatun.bench.query;

import dev.gatun.bench.measure.Session;
import dev.gatun.bench.measure.Suite;
import java.util.List;

/** Reading and writing lineitem as CSV and Parquet. */
public final class FilesSuite implements Suite {
    /** The casts keep the answer apart from the types that an engine infers. */
    static final Query AGGREGATE = Query.ordered("read-csv", """
            SELECT l_returnflag, l_linestatus, count(*), sum(l_quantity)::DOUBLE,
                   sum(l_extendedprice * (1 - l_discount))::DOUBLE, max(l_shipdate)
            FROM lineitem GROUP BY ALL ORDER BY 1, 2""");

    @Override
    public void run(Session session) throws Exception {
        new Workload(
                        "files: Gatun over a CSV file",
                        List.of(DuckDbFiles.as("csv", TpchSuite.lineitem(session), session.data())),
                        List.of(AGGREGATE),
                        List.of(new Goal("reading CSV", List.of(AGGREGATE), 1.5, 1.5)))
                .run(session);
        Writes.measure(session);
        StreamingMemory.measure(session);
    }
}

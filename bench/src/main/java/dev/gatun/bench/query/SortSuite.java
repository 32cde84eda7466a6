package dev.gatun.bench.query;

import static dev.gatun.bench.query.Query.ordered;

import dev.gatun.bench.measure.Session;
import dev.gatun.bench.measure.Suite;
import java.util.List;

/** Full sorts, whose every row goes to the caller. */
public final class SortSuite implements Suite {
    private static final List<Query> QUERIES = List.of(
            ordered("sort-int", "SELECT id, score FROM events ORDER BY id"),
            ordered("sort-text", "SELECT url FROM events ORDER BY url"),
            ordered("sort-keys", "SELECT kind, store, id FROM events ORDER BY kind, store DESC, id"));

    @Override
    public void run(Session session) throws Exception {
        new Workload(
                        "sort: Gatun on a loaded table",
                        List.of(SingleTableSuite.events(session, Table.Form.LOADED)),
                        QUERIES,
                        List.of(new Goal("all three", QUERIES, 1.5, 1.5)))
                .run(session);
    }
}

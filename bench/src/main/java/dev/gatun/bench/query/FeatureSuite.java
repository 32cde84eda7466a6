package dev.gatun.bench.query;

import dev.gatun.bench.data.Events;
import dev.gatun.bench.measure.Session;
import dev.gatun.bench.measure.Suite;
import java.util.List;
import java.util.Locale;

/** One query for each operator, or for each family of functions, on a loaded table of events. */
public enum FeatureSuite implements Suite {
    OPERATORS,
    FUNCTIONS;

    private static final int ROWS = 2_000_000;
    private static final double LEAST_RATIO = 0.7;

    @Override
    public void run(Session session) throws Exception {
        List<Query> queries = this == OPERATORS ? OperatorQueries.ALL : FunctionQueries.ALL;
        Table events = new Table("events", Table.Form.LOADED, () -> Events.file(session.data(), session.scaled(ROWS)));
        new Workload(
                        name().toLowerCase(Locale.ROOT) + ": Gatun on a loaded table",
                        List.of(events),
                        queries,
                        List.of(new Goal("all " + queries.size(), queries, LEAST_RATIO, LEAST_RATIO)))
                .run(session);
    }
}

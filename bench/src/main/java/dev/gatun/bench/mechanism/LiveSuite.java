package dev.gatun.bench.mechanism;

import dev.gatun.bench.measure.Session;
import dev.gatun.bench.measure.Suite;

/** Group commit, small appends, key search and point lookups. */
public final class LiveSuite implements Suite {
    @Override
    public void run(Session session) throws Exception {
        CommitJob.measure(session);
        SearchJob.measure(session);
        LiveJobs.measure(session);
    }
}

package dev.gatun.bench.mechanism;

import dev.gatun.bench.measure.Session;
import dev.gatun.bench.measure.Suite;

/** The exchange, the merge, chunked claims and heap allocation. */
public final class MechanismsSuite implements Suite {
    @Override
    public void run(Session session) throws Exception {
        GatherJob.measure(session);
        MergeJob.measure(session);
        ClaimsJob.measure(session);
        HeapUse.measure(session);
    }
}

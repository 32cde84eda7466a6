package dev.gatun.sort;

import dev.gatun.exchange.Outlet;
import dev.gatun.key.SortKey;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Sink;
import dev.gatun.scan.ValueRange;
import java.util.List;

/**
 * Cuts each task's rows into sorted runs, for {@link SortSource}.
 *
 * @param limit how many of the first rows are wanted, or {@code Long.MAX_VALUE}. A task keeps about twice that many,
 *     and drops rows that come too late before it decodes their other columns
 */
public record SortSink(List<SortKey> keys, long limit) implements Sink<SortedRuns> {
    static final SortSink KEYLESS = new SortSink(List.of(), Long.MAX_VALUE);

    /** Each task may use this part of its share of the memory limit for the rows that it is sorting. */
    private static final int WORKING_SHARE = 16;

    @Override
    public Local open(Run run, Outlet<SortedRuns> outlet) {
        return new RunMaker(this, cutoff(run), run, outlet);
    }

    /**
     * The values of the first key that can still be among the first {@code limit} rows: {@link ValueRange#ALL} until
     * that many have been seen, and then ever fewer. Safe from any thread.
     */
    public ValueRange threshold(Run run) {
        return cutoff(run).firstKeyRange();
    }

    /** How much one task may use for the rows that it is sorting. */
    public static long workingBytes(Run run) {
        return run.memory().limit() / WORKING_SHARE / run.threads();
    }

    private Cutoff cutoff(Run run) {
        return run.state(this, () -> new Cutoff(keys));
    }
}

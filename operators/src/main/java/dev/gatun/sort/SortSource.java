package dev.gatun.sort;

import dev.gatun.pipeline.Pipeline;
import dev.gatun.pipeline.Pull;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.SerialScan;
import dev.gatun.pipeline.Source;
import dev.gatun.scan.ChunkedScan;
import java.util.List;
import java.util.function.Supplier;

/**
 * The final step of a sort, which puts the tasks' runs together in parallel, a range of keys at a time. With a limit,
 * it may give more rows than that, of which only the first {@code limit} count.
 */
public record SortSource(Pipeline<SortedRuns> input) implements Source {
    @Override
    public List<Pipeline<?>> waitsFor() {
        return List.of(input);
    }

    @Override
    public Scan begin(Run run) {
        List<SortedRuns> parts = run.collect(input);
        if (parts.isEmpty()) {
            return new SerialScan(_ -> _ -> Pull.Pause.FINISHED);
        }
        SortedRuns runs = SortedRuns.join(parts);
        if (runs.list().size() > 1 && runs.sort().limit() <= run.batchRows()) {
            return scan(run, runs, 1, () -> new TopMerger(runs, run));
        }
        KeyRanges ranges = new KeyRanges(runs, runs.rangeRows(run));
        return scan(run, runs, ranges.count(), () -> new RangeReader(runs, ranges, run));
    }

    private static Scan scan(Run run, SortedRuns runs, int ranges, Supplier<ChunkedScan.UnitReader> readers) {
        // A range is its own chunk: nothing is read ahead, and the rings of an ordered Gather should hold one.
        return new ChunkedScan(
                run, new ChunkedScan.Extent(ranges, runs.rows(), Long.MAX_VALUE), readers, runs::release);
    }
}

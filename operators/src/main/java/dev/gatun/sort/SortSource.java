package dev.gatun.sort;

import static java.util.Objects.requireNonNull;

import dev.gatun.column.Batch;
import dev.gatun.column.DenseBatch;
import dev.gatun.exchange.Feed;
import dev.gatun.exchange.GatherMerge;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Source;
import dev.gatun.scan.ChunkedScan;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The final step of a sort: one Gather Merge for each range of keys, so that the tasks' runs merge in parallel. */
public record SortSource(Pipeline<SortedRun> input) implements Source {
    private static final int BATCHES_PER_RANGE = 16;

    @Override
    public List<Pipeline<?>> waitsFor() {
        return List.of(input);
    }

    @Override
    public Scan begin(Run run) {
        List<SortedRun> runs = run.collect(input);
        KeyRanges ranges = new KeyRanges(runs, (long) BATCHES_PER_RANGE * run.batchRows());
        long rows = runs.stream().mapToLong(SortedRun::rows).sum();
        // A range is its own chunk: nothing is read ahead, and the rings of an ordered Gather should hold one.
        return new ChunkedScan(
                run,
                new ChunkedScan.Extent(ranges.count(), rows, Long.MAX_VALUE),
                () -> new RangeMerger(runs, ranges, run),
                Retained.all(runs)::release);
    }

    private static final class RangeMerger implements ChunkedScan.UnitReader {
        private final List<SortedRun> runs;
        private final KeyRanges ranges;
        private final Run run;
        private @Nullable GatherMerge merge;

        RangeMerger(List<SortedRun> runs, KeyRanges ranges, Run run) {
            this.runs = runs;
            this.ranges = ranges;
            this.run = run;
        }

        @Override
        public void seek(long unit) {
            close();
            int range = (int) unit;
            List<Feed<DenseBatch>> parts = IntStream.range(0, runs.size())
                    .mapToObj(index ->
                            runs.get(index).read(ranges.start(range, index), ranges.start(range + 1, index), run))
                    .toList();
            merge = new GatherMerge(parts, run.batchRows(), run.ringBudget());
        }

        @Override
        public @Nullable Batch next(Scratch scratch) {
            return requireNonNull(merge).poll(scratch);
        }

        @Override
        public void close() {
            if (merge != null) {
                merge.close();
            }
        }
    }
}

package dev.gatun.sort;

import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Collected;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.pipeline.Run;
import java.util.ArrayList;
import java.util.List;

/** The rows of a sort, cut into blocks of whole partitions. A block is either small, or one large partition. */
public final class SortedBlocks implements AutoCloseable {
    private final SortedRuns runs;
    private final List<SortedBlock> blocks = new ArrayList<>();

    private SortedBlocks(SortedRuns runs) {
        this.runs = runs;
    }

    /** @param partitionKeys how many of the sort's keys, from the first, make a partition */
    public static SortedBlocks sorted(Pipeline<SortedRuns> input, int partitionKeys, Run run) {
        List<SortedRuns> parts = run.collect(input);
        SortedRuns runs = parts.isEmpty() ? new SortedRuns(SortSink.KEYLESS) : SortedRuns.join(parts);
        return new SortedBlocks(runs).cut(partitionKeys, run);
    }

    /** One partition, in the order of its source. */
    public static SortedBlocks unsorted(Pipeline<Collected> input, Run run) {
        try (Scratch scratch = new Scratch(run.memory())) {
            Collected rows = scratch.hold(Collected.inOrder(run.collect(input)));
            return new SortedBlocks(SortedRuns.of(rows, scratch)).cut(0, run);
        }
    }

    public List<SortedBlock> list() {
        return blocks;
    }

    public long rows() {
        return runs.rows();
    }

    @Override
    public void close() {
        runs.release();
    }

    private SortedBlocks cut(int partitionKeys, Run run) {
        if (runs.rows() == 0) {
            return this;
        }
        KeyRanges ranges =
                new KeyRanges(runs, runs.rangeRows(run), runs.sort().keys().subList(0, partitionKeys));
        for (int first = 0, end = 1; first < ranges.count(); end++) {
            if (!ranges.continuesPartition(end)) {
                blocks.add(new SortedBlock(runs, ranges, first, end));
                first = end;
            }
        }
        return this;
    }
}

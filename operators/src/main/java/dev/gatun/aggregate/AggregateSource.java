package dev.gatun.aggregate;

import dev.gatun.memory.Retained;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Source;
import dev.gatun.row.PartitionedRows;
import dev.gatun.scan.ChunkedScan;
import java.util.List;

/** The final step of an aggregation: gathers the tasks' groups and merges them, in parallel by partition. */
public record AggregateSource(Aggregation aggregation, Pipeline<PartialAggregate> partials) implements Source {
    private static final int KEPT_BYTES_PER_ROW = 32;

    @Override
    public List<Pipeline<?>> waitsFor() {
        return List.of(partials);
    }

    @Override
    public Scan begin(Run run) {
        List<PartialAggregate> parts = run.collect(partials);
        long groups = parts.stream().mapToLong(part -> part.rows().size()).sum();
        long kept = aggregation.keyCount == 0
                ? 0
                : parts.stream().mapToLong(part -> part.memory().bytes()).sum();
        // What states keep outside their rows is work too, however few the groups.
        long rows = groups + kept / KEPT_BYTES_PER_ROW;
        // Small partitions are merged several at a time, so that they fill batches.
        int units = Integer.highestOneBit(Math.clamp(rows / (2L * run.batchRows()), 1, PartitionedRows.PARTITIONS));
        return new ChunkedScan(
                run,
                new ChunkedScan.Extent(units, rows, rows * aggregation.rowBytes() / units),
                () -> new PartitionMerger(aggregation, parts, PartitionedRows.PARTITIONS / units, run),
                Retained.all(parts)::release);
    }
}

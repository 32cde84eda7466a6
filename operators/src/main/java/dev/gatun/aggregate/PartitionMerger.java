package dev.gatun.aggregate;

import dev.gatun.column.Batch;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.row.PartitionedRows;
import dev.gatun.row.RowIndex;
import dev.gatun.scan.ChunkedScan;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Merges the tasks' groups in a range of partitions, in place: the first row with a key takes in the others. */
final class PartitionMerger implements ChunkedScan.UnitReader {
    private final Aggregation aggregation;
    private final List<PartialAggregate> parts;
    private final int partitionsPerUnit;
    private final Run run;
    private final RowIndex index;
    private final Scratch unitMemory;
    private long groups;
    private long groupCount;
    private long emitted;

    PartitionMerger(Aggregation aggregation, List<PartialAggregate> parts, int partitionsPerUnit, Run run) {
        this.aggregation = aggregation;
        this.parts = parts;
        this.partitionsPerUnit = partitionsPerUnit;
        this.run = run;
        this.index = new RowIndex(aggregation.keys, run.memory());
        this.unitMemory = new Scratch(run.memory());
    }

    @Override
    public void seek(long unit) {
        List<PartitionedRows.Page> pages = new ArrayList<>();
        for (PartialAggregate part : parts) {
            for (int partition = 0; partition < partitionsPerUnit; partition++) {
                pages.addAll(part.rows().pages((int) unit * partitionsPerUnit + partition));
            }
        }
        IntSummaryStatistics sizes =
                pages.stream().mapToInt(PartitionedRows.Page::rows).summaryStatistics();
        unitMemory.reset();
        groups = unitMemory.allocate(8 * sizes.getSum()).address();
        groupCount = 0;
        emitted = 0;
        if (parts.size() == 1 && parts.getFirst().exact()) {
            pages.forEach(this::list);
            return;
        }
        long targets = unitMemory.allocate(8L * Math.max(0, sizes.getMax())).address();
        long sources = unitMemory.allocate(8L * Math.max(0, sizes.getMax())).address();
        StateMemory memory = unitMemory.hold(new StateMemory(run.memory()));
        index.reset(sizes.getSum());
        for (PartitionedRows.Page page : pages) {
            run.checkAlive();
            index.prefetch(page.address(), aggregation.rowBytes(), page.rows());
            int repeats = match(page, targets, sources);
            aggregation.states.merge(targets, sources, repeats, memory);
        }
    }

    @Override
    public @Nullable Batch next(Scratch scratch) {
        int count = (int) Math.min(run.batchRows(), groupCount - emitted);
        if (count == 0) {
            return null;
        }
        long first = groups + 8 * emitted;
        emitted += count;
        return aggregation.output(first, count, Retained.all(parts), run, scratch);
    }

    @Override
    public void close() {
        index.close();
        unitMemory.close();
    }

    private void list(PartitionedRows.Page page) {
        for (int i = 0; i < page.rows(); i++) {
            Raw.putLong(groups + 8 * groupCount++, page.address() + (long) aggregation.rowBytes() * i);
        }
    }

    /** Lists the page's new groups, pairs the others with their first, and returns the number of pairs. */
    private int match(PartitionedRows.Page page, long targets, long sources) {
        long stride = aggregation.rowBytes();
        int repeats = 0;
        for (int i = 0; i < page.rows(); i++) {
            long row = page.address() + stride * i;
            long first = index.find(row);
            if (first < 0) {
                index.put(first, row);
                Raw.putLong(groups + 8 * groupCount++, row);
            } else {
                Raw.putLong(targets + 8L * repeats, first);
                Raw.putLong(sources + 8L * repeats++, row);
            }
        }
        return repeats;
    }
}

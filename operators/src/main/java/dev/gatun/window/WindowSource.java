package dev.gatun.window;

import dev.gatun.pipeline.Append;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Source;
import dev.gatun.scan.ChunkedScan;
import dev.gatun.sort.SortedBlock;
import dev.gatun.sort.SortedBlocks;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * Gives a window's rows. One task takes a small block from sorting to output, while it is in cache. All tasks share a
 * partition that is too large a part of the whole for that, phase by phase.
 */
record WindowSource(WindowPlan plan, Pipeline<?> input, Function<Run, SortedBlocks> sorted) implements Source {
    /** A partition is shared if it is more than this part of one task's rows. */
    private static final int BLOCKS_PER_TASK = 4;

    private static final int BATCHES_PER_UNIT = 8;

    @Override
    public List<Pipeline<?>> waitsFor() {
        return List.of(input);
    }

    @Override
    public Scan begin(Run run) {
        SortedBlocks blocks = sorted.apply(run);
        List<Source> parts = new ArrayList<>();
        List<SortedBlock> small = new ArrayList<>();
        try {
            for (SortedBlock rows : blocks.list()) {
                if (rows.parts() > 1 && (long) rows.size() * BLOCKS_PER_TASK * run.threads() > blocks.rows()) {
                    Block shared = new Block(plan, rows, run);
                    parts.addAll(shared.phases());
                    parts.add(_ -> scanShared(shared, run));
                } else {
                    small.add(rows);
                }
            }
        } catch (RuntimeException | Error failure) {
            blocks.close();
            throw failure;
        }
        parts.add(_ -> scan(run, small.size(), blocks.rows(), blocks::close, unit -> {
            Block own = new Block(plan, small.get(unit), run);
            return new BlockReader.Unit(own, own.phases(), 0, own.size());
        }));
        return new Append(parts).begin(run);
    }

    private static Scan scanShared(Block block, Run run) {
        long rows = (long) BATCHES_PER_UNIT * run.batchRows();
        return scan(run, Math.ceilDiv(block.size(), rows), block.size(), block::release, unit -> {
            block.retain();
            return new BlockReader.Unit(
                    block, List.of(), (int) (unit * rows), (int) Math.min(block.size(), (unit + 1) * rows));
        });
    }

    private static Scan scan(Run run, long units, long rows, Runnable onClose, IntFunction<BlockReader.Unit> unit) {
        ChunkedScan.Extent extent = new ChunkedScan.Extent(units, rows, Long.MAX_VALUE);
        return new ChunkedScan(run, extent, () -> new BlockReader(unit, run), onClose);
    }
}

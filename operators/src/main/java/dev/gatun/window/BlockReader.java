package dev.gatun.window;

import static java.util.Objects.requireNonNull;

import dev.gatun.column.Batch;
import dev.gatun.column.Selection;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.scan.ChunkedScan;
import dev.gatun.scan.Phase;
import java.util.ArrayDeque;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One task's reading of blocks. A step either prepares a little of a block or gives one batch of it. */
final class BlockReader implements ChunkedScan.UnitReader {
    /** Rows of a block, with a hold on it and with what is left to prepare. */
    record Unit(Block block, List<Phase> phases, int start, int end) {}

    private final IntFunction<Unit> units;
    private final int batchRows;
    private final Scratch held;
    private final Workspace workspace;
    private final ArrayDeque<Phase> phases = new ArrayDeque<>();
    private @Nullable Unit unit;
    private int phaseUnit;
    private int next;

    BlockReader(IntFunction<Unit> units, Run run) {
        this.units = units;
        this.batchRows = run.batchRows();
        this.held = new Scratch(run.memory());
        this.workspace = new Workspace(run.memory());
    }

    @Override
    public void seek(long number) {
        Unit found = units.apply((int) number);
        if (unit == null || !unit.block().equals(found.block())) {
            workspace.leaveBlock();
        }
        held.reset();
        held.hold(found.block());
        unit = found;
        next = found.start();
        phases.addAll(found.phases());
    }

    @Override
    public @Nullable Batch next(Scratch scratch) {
        Unit present = requireNonNull(unit);
        if (!phases.isEmpty()) {
            phases.element().work().run(phaseUnit++, scratch);
            if (phaseUnit == phases.element().units()) {
                phases.remove();
                phaseUnit = 0;
            }
            return Batch.of(List.of(), Selection.all(0, scratch), scratch);
        }
        if (next == present.end()) {
            return null;
        }
        Slice slice = new Slice(present.block(), next, Math.min(batchRows, present.end() - next), workspace, scratch);
        next += slice.count;
        return present.block().output(slice);
    }

    @Override
    public void close() {
        workspace.close();
        held.close();
    }
}

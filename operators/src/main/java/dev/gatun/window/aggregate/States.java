package dev.gatun.window.aggregate;

import dev.gatun.aggregate.Accumulators;
import dev.gatun.aggregate.AggregateCall;
import dev.gatun.aggregate.StateMemory;
import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.Flatten;
import dev.gatun.column.Selection;
import dev.gatun.expression.Expression;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.window.Block;
import java.util.Arrays;
import java.util.List;

/** The states of any one aggregate, fed with a block's rows. */
final class States {
    /** Rows or merges that are queued before they are done together. */
    private static final int QUEUED = 2048;

    final int bytes;
    final boolean dependsOnOrder;

    private final Accumulators accumulators;
    private final ReadRows read;
    private final Block block;

    States(AggregateCall call, ReadRows read, Block block) {
        this.accumulators = new Accumulators(List.of(call), List.of(), 0);
        this.bytes = accumulators.end();
        this.dependsOnOrder = call.function().dependsOnOrder() || !call.order().isEmpty();
        this.read = read;
        this.block = block;
    }

    /** The address of {@code count} empty states, one after another. */
    long allocate(long count, Scratch owner) {
        return owner.allocate(count * bytes).fill(0).address();
    }

    /** Adds each row of a stretch to the state whose address is at its place in {@code targets}. */
    void update(int start, int end, long targets, StateMemory memory, Scratch scratch) {
        Selection rows = read.between(start, end, scratch);
        if (!rows.isEmpty()) {
            Batch batch = block.batch(accumulators.inputs(), start, Selection.all(end - start, scratch), scratch);
            accumulators.update(batch, rows, targets, new Accumulators.Position(0, start), memory, scratch);
        }
    }

    /**
     * One thread's changes to states, done many at a time. A state must get all its rows before its first merge, and all
     * its merges before it is a source.
     */
    final class Work {
        private final StateMemory memory;
        private final Scratch scratch;
        private final Scratch step;
        private final long rows;
        private final long rowTargets;
        private final long sources;
        private final long mergeTargets;
        private boolean shuffled;
        private int rowCount;
        private int mergeCount;

        /** The states are good for as long as {@code memory} is held. */
        Work(StateMemory memory, Scratch scratch) {
            this.memory = memory;
            this.scratch = scratch;
            this.step = scratch.child();
            this.rows = scratch.allocate(4L * QUEUED).address();
            this.rowTargets = scratch.allocate(8L * QUEUED).address();
            this.sources = scratch.allocate(8L * QUEUED).address();
            this.mergeTargets = scratch.allocate(8L * QUEUED).address();
        }

        /** Says that a state's rows may be added out of their order. */
        Work shuffled() {
            shuffled = true;
            return this;
        }

        void add(long target, int row) {
            Raw.putInt(rows + 4L * rowCount, row);
            Raw.putLong(rowTargets + 8L * rowCount, target);
            if (++rowCount == QUEUED) {
                addRows();
            }
        }

        void merge(long target, long source) {
            Raw.putLong(sources + 8L * mergeCount, source);
            Raw.putLong(mergeTargets + 8L * mergeCount, target);
            if (++mergeCount == QUEUED) {
                finish();
            }
        }

        void finish() {
            addRows();
            accumulators.merge(mergeTargets, sources, mergeCount, memory);
            mergeCount = 0;
        }

        /** The results of the states at a list of addresses. */
        Column results(long states, int count) {
            finish();
            return accumulators.result(0, states, count, Retained.all(List.of(memory, block)), block.run, scratch);
        }

        /** Accumulators take the rows of a state in order. */
        private void sortRows(int count) {
            long[] targets = new long[count];
            long[] order = new long[count];
            Arrays.setAll(targets, i -> Raw.getLong(rowTargets + 8L * i));
            Arrays.setAll(order, i -> (long) Selection.row(rows, i) << 32 | i);
            Arrays.sort(order);
            for (int i = 0; i < count; i++) {
                Raw.putInt(rows + 4L * i, (int) (order[i] >>> 32));
                Raw.putLong(rowTargets + 8L * i, targets[(int) order[i]]);
            }
        }

        private void addRows() {
            int count = rowCount;
            rowCount = 0;
            block.run.checkAlive();
            if (shuffled && dependsOnOrder) {
                sortRows(count);
            }
            Selection counted = read.distinctAmong(rows, count, step);
            if (!counted.isEmpty()) {
                List<Expression> inputs = accumulators.inputs();
                Batch.Loader gather =
                        (index, _, _) -> Flatten.takeAny(block.column(inputs.get(index)), rows, count, step);
                Batch batch = new Batch(inputs.size(), Selection.all(count, step), gather, step);
                accumulators.update(batch, counted, rowTargets, new Accumulators.Position(0, 0, rows), memory, step);
            }
            step.reset();
        }
    }
}

package dev.gatun.window;

import dev.gatun.column.Batch;
import dev.gatun.column.BatchBuilder;
import dev.gatun.column.DenseBatch;
import dev.gatun.column.FlatColumn;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Sink;
import dev.gatun.schedule.Progress;
import dev.gatun.type.PrimitiveType;
import java.util.ArrayDeque;
import java.util.function.BiConsumer;

/**
 * One task's way into the sort of a {@link TopPerPartition}. It holds back the rows that may still lead their partition,
 * drops them as better ones come, and sorts only those that are left. Other columns are decoded only for rows that it
 * holds. With too many partitions it steps aside, and all rows are sorted.
 */
final class TopSieve implements Sink.Local {
    private static final int BATCHES_BEFORE_SIFTING = 4;

    private final Leaders leaders;
    private final Sink.Local sort;
    private final Run run;
    private final BatchBuilder builder;
    /** Rows with two more columns: their scores, and the addresses of their partitions' states. */
    private final ArrayDeque<DenseBatch> held = new ArrayDeque<>();

    private long heldRows;
    private long rowsAfterSifting;
    private boolean steppedAside;

    TopSieve(Leaders leaders, Sink.Local sort, Run run) {
        this.leaders = leaders;
        this.sort = sort;
        this.run = run;
        this.builder = new BatchBuilder(run.batchRows(), run.memory(), batch -> {
            held.add(batch);
            heldRows += batch.size();
        });
    }

    @Override
    public void push(Batch batch, Scratch scratch) {
        if (steppedAside || !hold(batch, scratch)) {
            steppedAside = true;
            sortHeldRows(scratch);
            sort.push(batch, scratch);
        } else if (heldRows > 2 * rowsAfterSifting + (long) BATCHES_BEFORE_SIFTING * run.batchRows()) {
            sift(builder::append, scratch);
            rowsAfterSifting = heldRows;
        }
    }

    @Override
    public Progress finish(Scratch scratch) {
        sortHeldRows(scratch);
        return sort.finish(scratch);
    }

    @Override
    public void close() {
        builder.close();
        held.forEach(DenseBatch::release);
        leaders.close();
        sort.close();
    }

    private boolean hold(Batch batch, Scratch scratch) {
        FlatColumn scores = FlatColumn.allocate(PrimitiveType.BIGINT, batch.size(), scratch);
        FlatColumn states = FlatColumn.allocate(PrimitiveType.BIGINT, batch.size(), scratch);
        if (!leaders.enter(batch, scores.address(), states.address(), scratch)) {
            return false;
        }
        batch.narrow(leaders.contenders(batch.selection(), scores.address(), states.address(), scratch));
        builder.append(batch.with(2, column -> column == 0 ? scores : states), scratch);
        return true;
    }

    private void sortHeldRows(Scratch scratch) {
        sift((rows, step) -> sort.push(rows.columns(rows.width() - 2), step), scratch);
    }

    /** Lets go of the held rows, and gives {@code survivors} those that still contend. */
    private void sift(BiConsumer<Batch, Scratch> survivors, Scratch scratch) {
        builder.flush();
        heldRows = 0;
        Scratch step = scratch.child();
        for (int left = held.size(); left > 0; left--, step.reset()) {
            run.checkAlive();
            Batch rows = step.hold(held.remove()).lend(step);
            long scores = rows.flat(rows.width() - 2).address();
            long states = rows.flat(rows.width() - 1).address();
            rows.narrow(leaders.contenders(rows.selection(), scores, states, step));
            if (!rows.selection().isEmpty()) {
                survivors.accept(rows, step);
            }
        }
    }
}

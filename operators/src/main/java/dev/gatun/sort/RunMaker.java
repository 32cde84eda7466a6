package dev.gatun.sort;

import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.Selection;
import dev.gatun.evaluate.Evaluator;
import dev.gatun.exchange.Outlet;
import dev.gatun.expression.Expression;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Sink;
import dev.gatun.schedule.Progress;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One task of a {@link SortSink}. */
final class RunMaker implements Sink.Local {
    /** One short of a power of two, so that a column and its padding fill a block of the pool. */
    private static final int BATCHES_PER_RUN = 15;

    private static final long MOST_RUN_BYTES = 32 << 20;
    private static final int RANGES_PER_LIMIT = 8;

    private final SortSink sort;
    private final long limit;
    private final Cutoff cutoff;
    private final Run run;
    private final Outlet<SortedRuns> outlet;
    private final long runBytes;
    private final RowBuffer buffer;
    private final RowSorter sorter;
    private final Scratch filterMemory;
    private SortedRuns runs;
    private int runRows;
    private List<Expression> conditions = List.of();
    private @Nullable Evaluator filter;

    RunMaker(SortSink sort, Cutoff cutoff, Run run, Outlet<SortedRuns> outlet) {
        this.sort = sort;
        this.limit = sort.limit();
        this.cutoff = cutoff;
        this.run = run;
        this.outlet = outlet;
        this.runBytes = Math.min(MOST_RUN_BYTES, SortSink.workingBytes(run));
        this.buffer = new RowBuffer(run.memory());
        this.sorter = new RowSorter(sort.keys(), run);
        this.filterMemory = new Scratch(run.memory());
        this.runs = new SortedRuns(sort);
    }

    @Override
    public void push(Batch batch, Scratch scratch) {
        if (limit == 0) {
            return;
        }
        // Not until more rows come, so that an input of one batch is spared it.
        if (buffer.size() / (filter == null ? 1 : 2) >= limit) {
            keepFirstRows(scratch);
        }
        dropLateRows(batch, scratch);
        if (batch.selection().isEmpty()) {
            return;
        }
        if (runRows == 0) {
            long rowBytes = RowBuffer.rowBytes(IntStream.range(0, batch.width()).mapToObj(batch::column));
            runRows = Math.clamp(runBytes / rowBytes, 1, BATCHES_PER_RUN * run.batchRows());
        }
        if (buffer.size() > 0 && !hasRoom(batch.selection().count())) {
            runs.add(sortBuffer(scratch));
            if (runs.rows() / 2 >= limit) {
                trimRuns(scratch);
            }
        }
        buffer.append(batch, runRows, scratch);
    }

    @Override
    public Progress finish(Scratch scratch) {
        if (buffer.size() > 0) {
            runs.add(sortBuffer(scratch));
        }
        if (runs.rows() > 0) {
            runs.retain();
            // The ring need only have room for this one item.
            outlet.send(runs, 1);
        }
        return Progress.FINISHED;
    }

    @Override
    public void close() {
        buffer.close();
        sorter.close();
        filterMemory.close();
        runs.release();
    }

    /** Strings may take as many bytes again as the columns. */
    private boolean hasRoom(int count) {
        return buffer.size() + count <= runRows && buffer.bytes() <= 2 * runBytes;
    }

    /** Narrows the batch to fewer than twice the limit, reading only keys. */
    @SuppressWarnings("ReferenceEquality") // The list is replaced when the cutoff moves.
    private void dropLateRows(Batch batch, Scratch scratch) {
        if (conditions != cutoff.conditions() && !cutoff.conditions().isEmpty()) {
            conditions = cutoff.conditions();
            filterMemory.reset();
            filter = new Evaluator(conditions, filterMemory);
        }
        if (filter != null) {
            filter.filter(batch, scratch);
        }
        if (batch.selection().count() / 2 >= limit) {
            long first = sorter.sort(batch, (int) limit, scratch);
            Buffer chosen = Bits.filled(batch.size(), false, scratch);
            for (int i = 0; i < limit; i++) {
                Bits.set(chosen.address(), Selection.row(first, i), true);
            }
            batch.narrow(Selection.of(chosen, batch.size(), scratch));
        }
    }

    /** Empties the buffer into a run of its first rows. */
    private SortedRun sortBuffer(Scratch scratch) {
        Batch rows = buffer.lend(scratch);
        int wanted = (int) Math.min(limit, buffer.size());
        SortedRun sorted = SortedRun.copyOf(rows, sorter.sort(rows, wanted, scratch), wanted, run.memory());
        buffer.close();
        return sorted;
    }

    private void keepFirstRows(Scratch scratch) {
        SortedRun first = scratch.hold(sortBuffer(scratch));
        cutoff.offer(first, first.size() - 1, scratch);
        buffer.append(first.lend(0, first.size(), scratch), runRows, scratch);
    }

    /** For a limit that the buffer cannot hold twice: cuts the runs at the first splitter with enough rows before it. */
    private void trimRuns(Scratch scratch) {
        KeyRanges ranges = new KeyRanges(runs, Math.ceilDiv(limit, RANGES_PER_LIMIT));
        for (int range = 1; range < ranges.count(); range++) {
            List<KeyRanges.Piece> kept = ranges.pieces(0, range);
            if (kept.stream().mapToLong(KeyRanges.Piece::size).sum() >= limit) {
                List<SortedRun> whole = scratch.hold(runs).list();
                runs = new SortedRuns(sort);
                cutoff.offer(
                        whole.get(ranges.first(range).run()),
                        ranges.first(range).row(),
                        scratch);
                kept.forEach(piece -> runs.add(head(whole.get(piece.run()), piece.end())));
                return;
            }
        }
    }

    private SortedRun head(SortedRun whole, int count) {
        run.checkAlive();
        try (Scratch scratch = new Scratch(run.memory())) {
            return SortedRun.copyOf(
                    whole.lend(0, count, scratch), Selection.all(count, scratch).rows(), count, run.memory());
        }
    }
}

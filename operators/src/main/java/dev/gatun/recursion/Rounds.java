package dev.gatun.recursion;

import static java.util.Objects.requireNonNull;

import dev.gatun.column.Batch;
import dev.gatun.column.BatchBuilder;
import dev.gatun.column.DenseBatch;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.BatchSink;
import dev.gatun.pipeline.Cleanup;
import dev.gatun.pipeline.GatherSource;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.pipeline.Pull;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Source;
import dev.gatun.pipeline.Subrun;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs the rounds of a {@link Recursion}. Each is a parallel run of the step's pipelines, unless the step streams and
 * has few rows to read: those rounds all pass through one open chain of its operators, on this task.
 */
final class Rounds implements Source.Reader {
    private static final int LEAST_PARALLEL_BATCHES = 8;
    private static final int FIRST_BATCH_ROWS = 16;

    /** A sink sends what it holds when a chunk ends, and a limit after it may be waiting for just those rows. */
    private static final int ROUNDS_PER_CHUNK = 256;

    private final Recursion.Step step;
    private final Pipeline<DenseBatch> pipeline;
    private final Run run;
    private final Runnable wake;
    private final @Nullable SeenRows seen;

    private List<DenseBatch> working = new ArrayList<>();
    private List<DenseBatch> produced = new ArrayList<>();
    private BatchBuilder builder;

    /** The present round, unless that runs in the chain. */
    private Source.@Nullable Reader round;

    private Source.@Nullable Reader chain;
    private long position;
    private int roundsInChunk;

    Rounds(Recursion recursion, Run run, Runnable wake) {
        this.step = recursion.step();
        this.pipeline = step.rows().into(new BatchSink(), Pipeline.Delivery.ORDERED);
        this.run = run;
        this.wake = wake;
        this.seen = recursion.distinct() ? new SeenRows(recursion.types(), run.memory()) : null;
        this.builder = builder(0);
        this.round = new GatherSource(recursion.anchor()).begin(run).open(0, wake);
    }

    @Override
    public Pull next(Scratch scratch) {
        Pull pull = (round != null ? round : requireNonNull(chain)).next(scratch);
        if (pull instanceof Pull.Rows(Batch batch, long _)) {
            keep(batch, scratch);
            return new Pull.Rows(batch, position);
        }
        if (round != null && pull == Pull.Pause.BLOCKED) {
            return pull;
        }
        boolean endsChunk = round != null || ++roundsInChunk == ROUNDS_PER_CHUNK;
        if (!beginRound()) {
            return Pull.Pause.FINISHED;
        }
        if (endsChunk) {
            roundsInChunk = 0;
            position++;
            return new Pull.ChunkEnd(position - 1, position);
        }
        return next(scratch);
    }

    @Override
    public void close() {
        Cleanup.all(this::endRound, this::closeChain, builder::close, () -> {
            working.forEach(DenseBatch::release);
            produced.forEach(DenseBatch::release);
            if (seen != null) {
                seen.close();
            }
        });
    }

    private void keep(Batch batch, Scratch scratch) {
        if (seen != null && !batch.selection().isEmpty()) {
            seen.keepNew(batch, scratch);
        }
        builder.append(batch, scratch);
    }

    /** False if the last round gave nothing to go on with. */
    private boolean beginRound() {
        endRound();
        builder.flush();
        working.forEach(DenseBatch::release);
        working = produced;
        produced = new ArrayList<>();
        long rows = 0;
        for (DenseBatch batch : working) {
            rows += batch.size();
        }
        if (rows == 0) {
            return false;
        }
        builder = builder(rows);
        if (step.streams() && (run.threads() == 1 || rows < (long) LEAST_PARALLEL_BATCHES * run.batchRows())) {
            step.working().feed(run, working);
            chain = chain != null ? chain : step.rows().begin(run).open(0, wake);
        } else {
            round = new Subrun(
                    run, pipeline, step.invariants(), child -> step.working().lend(child, working), wake);
        }
        return true;
    }

    private BatchBuilder builder(long lastRows) {
        int first = (int) Math.min(Math.max(FIRST_BATCH_ROWS, 2 * lastRows), run.batchRows());
        return new BatchBuilder(first, run.batchRows(), run.memory(), batch -> produced.add(batch));
    }

    private void endRound() {
        Source.Reader ended = round;
        round = null;
        if (ended != null) {
            ended.close();
        }
    }

    private void closeChain() {
        if (chain != null) {
            chain.close();
        }
    }
}

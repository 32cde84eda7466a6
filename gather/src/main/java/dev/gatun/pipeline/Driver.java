package dev.gatun.pipeline;

import static java.util.Objects.requireNonNull;

import dev.gatun.column.Batch;
import dev.gatun.exchange.Outlet;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.schedule.Progress;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One task's instance of a pipeline: moves one batch per step from the reader, through the operators, to the sink. */
final class Driver<T extends Retained> implements AutoCloseable {
    private final Run run;
    private final Pipeline<T> pipeline;
    private final Outlet<T> outlet;
    private final Scratch lasting;
    private final Scratch sourceScratch;
    private final Scratch sinkScratch;
    private final List<Step> steps = new ArrayList<>();
    private Source.@Nullable Reader reader;
    private Sink.@Nullable Local sink;
    private boolean inputEnded;
    private boolean sinkEnded;

    Driver(Run run, Pipeline<T> pipeline, Outlet<T> outlet) {
        this.run = run;
        this.pipeline = pipeline;
        this.outlet = outlet;
        this.lasting = new Scratch(run.memory());
        this.sourceScratch = new Scratch(run.memory());
        this.sinkScratch = new Scratch(run.memory());
    }

    boolean isOpen() {
        return sink != null;
    }

    void open(Source.Reader opened) {
        reader = opened;
        for (Operator operator : pipeline.operators()) {
            steps.add(new Step(operator.open(run, lasting), new Scratch(run.memory())));
        }
        sink = pipeline.sink().open(run, outlet);
    }

    Progress step() {
        if (!outlet.deliver()) {
            return Progress.BLOCKED;
        }
        if (sinkEnded) {
            return Progress.FINISHED;
        }
        Progress progress = advance(requireNonNull(sink));
        sinkScratch.reset();
        return outlet.deliver() ? progress : Progress.BLOCKED;
    }

    @Override
    public void close() {
        Cleanup.all(this::closeInput, this::closeSink, sinkScratch::close, lasting::close);
    }

    private Progress advance(Sink.Local target) {
        for (int index = steps.size() - 1; index >= 0; index--) {
            Batch unfinished = steps.get(index).unfinished;
            if (unfinished != null) {
                push(unfinished, index, target);
                return Progress.NEEDS_INPUT;
            }
        }
        if (inputEnded) {
            target.flush();
            closeInput();
            sinkEnded = target.finish(sinkScratch) == Progress.FINISHED;
            return sinkEnded ? Progress.FINISHED : Progress.HAS_MORE_OUTPUT;
        }
        resetFrom(0);
        sourceScratch.reset();
        switch (requireNonNull(reader).next(sourceScratch)) {
            case Pull.Rows(Batch batch, long position) -> {
                outlet.beginChunk(position);
                push(batch, 0, target);
            }
            case Pull.ChunkEnd(long position, long next) -> {
                outlet.beginChunk(position);
                target.flush();
                if (pipeline.delivery() == Pipeline.Delivery.ORDERED) {
                    outlet.endChunk(next);
                }
            }
            case Pull.Pause pause -> {
                target.flush();
                inputEnded = pause == Pull.Pause.FINISHED;
                return inputEnded ? Progress.NEEDS_INPUT : Progress.BLOCKED;
            }
        }
        return Progress.NEEDS_INPUT;
    }

    private void push(Batch input, int first, Sink.Local target) {
        resetFrom(first);
        Batch batch = input;
        for (int index = first; index < steps.size() && !batch.selection().isEmpty(); index++) {
            Step step = steps.get(index);
            Batch output = step.operator.apply(batch, step.scratch);
            Progress progress = step.operator.progress();
            step.unfinished = progress == Progress.HAS_MORE_OUTPUT ? batch : null;
            if (progress == Progress.FINISHED) {
                inputEnded = true;
                steps.subList(0, index).forEach(earlier -> earlier.unfinished = null);
            }
            batch = output;
        }
        if (!batch.selection().isEmpty()) {
            target.push(batch, sinkScratch);
        }
    }

    private void resetFrom(int first) {
        for (int index = steps.size() - 1; index >= first; index--) {
            steps.get(index).scratch.reset();
        }
    }

    /** As soon as the input has ended, so that pipelines before this one stop while the sink finishes. */
    private void closeInput() {
        steps.forEach(step -> step.scratch.close());
        sourceScratch.close();
        Source.Reader open = reader;
        reader = null;
        if (open != null) {
            open.close();
        }
    }

    private void closeSink() {
        if (sink != null) {
            sink.close();
        }
    }

    private static final class Step {
        final Operator.Local operator;
        final Scratch scratch;
        /** The input for which the operator has more output. */
        @Nullable
        Batch unfinished;

        Step(Operator.Local operator, Scratch scratch) {
            this.operator = operator;
            this.scratch = scratch;
        }
    }
}

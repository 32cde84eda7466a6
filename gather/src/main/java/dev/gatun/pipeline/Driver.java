package dev.gatun.pipeline;

import static java.util.Objects.requireNonNull;

import dev.gatun.column.Batch;
import dev.gatun.exchange.Outlet;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.schedule.Progress;
import org.jspecify.annotations.Nullable;

/** One task's instance of a pipeline: moves one batch per step from its reader to its sink. */
final class Driver<T extends Retained> implements AutoCloseable {
    private final Run run;
    private final Pipeline<T> pipeline;
    private final Outlet<T> outlet;
    private final Scratch sourceScratch;
    private final Scratch sinkScratch;
    private Source.@Nullable Reader reader;
    private Sink.@Nullable Local sink;
    private boolean sinkEnded;

    Driver(Run run, Pipeline<T> pipeline, Outlet<T> outlet) {
        this.run = run;
        this.pipeline = pipeline;
        this.outlet = outlet;
        this.sourceScratch = new Scratch(run.memory());
        this.sinkScratch = new Scratch(run.memory());
    }

    boolean isOpen() {
        return sink != null;
    }

    void open(Source.Reader opened) {
        reader = opened;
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
        Cleanup.all(this::closeInput, this::closeSink, sinkScratch::close);
    }

    private Progress advance(Sink.Local target) {
        if (reader == null) {
            sinkEnded = target.finish(sinkScratch) == Progress.FINISHED;
            return sinkEnded ? Progress.FINISHED : Progress.HAS_MORE_OUTPUT;
        }
        sourceScratch.reset();
        switch (reader.next(sourceScratch)) {
            case Pull.Rows(Batch batch, long position) -> {
                outlet.beginChunk(position);
                if (!batch.selection().isEmpty()) {
                    target.push(batch, sinkScratch);
                }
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
                if (pause == Pull.Pause.BLOCKED) {
                    return Progress.BLOCKED;
                }
                closeInput();
            }
        }
        return Progress.NEEDS_INPUT;
    }

    /** As soon as the input has ended, so that pipelines before this one stop while the sink finishes. */
    private void closeInput() {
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
}

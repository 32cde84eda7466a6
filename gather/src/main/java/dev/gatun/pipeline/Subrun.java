package dev.gatun.pipeline;

import dev.gatun.column.DenseBatch;
import dev.gatun.memory.Scratch;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads a pipeline that runs apart from the graph of its reader, and so may run any number of times in one query. Its
 * tasks take turns with the query's own, and stop with them.
 */
public final class Subrun implements Source.Reader {
    private final Run run;
    private final Pipeline<DenseBatch> root;
    private final Runnable wake;
    private Source.@Nullable Reader rows;

    /**
     * @param lent finished pipelines of {@code parent} that its reader waits for. They do not run again: their products serve
     * @param prepare sees the new run before anything in it starts
     */
    public Subrun(Run parent, Pipeline<DenseBatch> root, List<Pipeline<?>> lent, Consumer<Run> prepare, Runnable wake) {
        this.run = parent.child(root, lent, wake);
        this.root = root;
        this.wake = wake;
        prepare.accept(run);
        run.advance();
    }

    @Override
    public Pull next(Scratch scratch) {
        run.checkAlive();
        if (rows == null) {
            if (!run.isStarted(root)) {
                return Pull.Pause.BLOCKED;
            }
            rows = new GatherSource(root).begin(run).open(0, wake);
        }
        Pull pull = rows.next(scratch);
        run.checkAlive();
        return pull;
    }

    /** No pipeline starts after this. Tasks that still run end by themselves. */
    @Override
    public void close() {
        Source.Reader open = rows;
        Cleanup.all(open == null ? () -> {} : open::close, run::abandon);
    }
}

package dev.gatun.pipeline;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.exchange.Inflow;
import dev.gatun.memory.Retained;
import java.time.Duration;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A running query, as its caller sees it: the items of the last pipeline. The caller's thread runs the query's
 * tasks while it waits for them. {@link #cancel} and {@link #close} are safe from any thread.
 */
public final class Results<T extends Retained> implements AutoCloseable {
    private final Run run;
    private final Pipeline<T> root;
    private final ReentrantLock lock = new ReentrantLock();
    private @Nullable Inflow<T> gather;
    private boolean complete;
    private boolean released;

    private Results(Run run, Pipeline<T> root) {
        this.run = run;
        this.root = root;
    }

    /** Starts {@code root} and the pipelines that it reads. Failures, even to start, come from {@link #next}. */
    public static <T extends Retained> Results<T> start(
            Resources resources, Pipeline<T> root, @Nullable Duration timeout) {
        Run run = new Run(resources, root, timeout);
        run.advance();
        return new Results<>(run, root);
    }

    /**
     * The next item, which the caller must release, or null after the last. At the end and on a failure, all that
     * the query held is freed. An interrupt cancels the query and stays set.
     */
    public @Nullable T next() {
        lock.lock();
        try {
            return complete ? null : await();
        } catch (RuntimeException | Error failure) {
            run.fail(GatunException.from(failure));
            release();
            // The failure that may have caused this one.
            run.checkScans();
            run.checkAlive();
            throw failure;
        } finally {
            lock.unlock();
        }
    }

    /** Stops the query, so that {@link #next} throws {@code reason}. Does not wait. */
    public void cancel(GatunException reason) {
        run.fail(reason);
    }

    /** Stops the query if it still runs, and returns when its memory is free. Items already taken stay valid. */
    @Override
    public void close() {
        cancel(GatunException.closing("the result is closed"));
        lock.lock();
        try {
            release();
        } finally {
            lock.unlock();
        }
    }

    private @Nullable T await() {
        while (true) {
            if (Thread.currentThread().isInterrupted()) {
                cancel(new GatunException(ErrorCode.CANCELLED, "the query was cancelled: its thread was interrupted"));
            }
            run.checkAlive();
            if (gather == null && run.isStarted(root)) {
                gather = run.gather(root, run.group()::wakeCaller);
            }
            if (gather != null) {
                T item = gather.poll();
                if (item != null) {
                    return item;
                }
                if (gather.isFinished()) {
                    run.checkAlive();
                    close();
                    run.checkScans();
                    complete = true;
                    return null;
                }
            }
            run.group().help(run.nanosLeft());
        }
    }

    private void release() {
        if (!released) {
            released = true;
            run.close();
        }
    }
}

package dev.gatun.table;

import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The thread that compacts an engine's tables in the background. It exists only while there is work. */
public final class Compactor implements AutoCloseable {
    /** Lets a burst of appends pile up, so that its rows are rewritten once. */
    private static final long DELAY_MILLIS = 20;

    private final Runner runner;
    private final ScheduledThreadPoolExecutor thread = new ScheduledThreadPoolExecutor(
            1, Thread.ofPlatform().daemon().name("gatun-compactor").factory(), new ThreadPoolExecutor.DiscardPolicy());

    /** @param runner has no timeout, and fails once the engine has closed */
    public Compactor(Runner runner) {
        this.runner = runner;
        thread.setKeepAliveTime(1, TimeUnit.SECONDS);
        thread.allowCoreThreadTimeOut(true);
        thread.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    /** Waits for the work at hand. */
    @Override
    public void close() {
        thread.close();
    }

    Runner runner() {
        return runner;
    }

    /** Holds {@code table} for the work, unless it has gone by then. */
    void soon(MemoryTable table, Runnable work) {
        Runnable holding = () -> {
            if (table.tryRetain()) {
                try {
                    work.run();
                } finally {
                    table.release();
                }
            }
        };
        var _ = thread.schedule(holding, DELAY_MILLIS, TimeUnit.MILLISECONDS);
    }
}

package dev.gatun.schedule;

import java.util.ArrayDeque;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tasks of one query, and the caller that waits for them. Workers take turns between groups. */
public final class TaskGroup {
    /** The group whose task this thread is running. */
    static final ScopedValue<TaskGroup> CURRENT = ScopedValue.newInstance();

    final WorkerPool pool;
    private final Thread starter = Thread.currentThread();
    private final @Nullable TaskGroup outer = current();
    // Guarded by the pool's lock.
    final ArrayDeque<Task> ready = new ArrayDeque<>();
    boolean shared;
    boolean listed;

    private volatile boolean callerWoken;
    private volatile @Nullable Thread parkedCaller;

    public TaskGroup(WorkerPool pool) {
        this.pool = pool;
    }

    /** Whether the calling thread is running a task of a query that {@code thread} started, or of one within that. */
    public static boolean worksFor(@Nullable Thread thread) {
        return Stream.iterate(current(), Objects::nonNull, group -> group.outer)
                .anyMatch(group -> group.starter.equals(thread));
    }

    /** Lets workers run these tasks. Until then only the caller does, which spares a tiny query any hand-over. */
    public void share() {
        pool.share(this);
    }

    /** Makes the present or the next {@link #help} return. */
    public void wakeCaller() {
        callerWoken = true;
        unparkCaller();
    }

    /**
     * Runs this group's tasks on the calling thread, or parks if none is ready, until {@link #wakeCaller}, an
     * interrupt, or {@code patienceNanos} parked. May return early. One thread helps at a time.
     */
    public void help(long patienceNanos) {
        Thread caller = Thread.currentThread();
        if (!callerWoken) {
            // Announced before looking at the queue, so that a task queued just after the look unparks us.
            parkedCaller = caller;
            Task task = pool.take(this);
            if (task == null && !callerWoken) {
                LockSupport.parkNanos(this, patienceNanos);
            }
            parkedCaller = null;
            if (task != null) {
                pool.run(task, () -> callerWoken || caller.isInterrupted());
            }
        }
        // A wake-up that this erases is not lost: the caller looks at what it waits for after we return.
        callerWoken = false;
    }

    void unparkCaller() {
        LockSupport.unpark(parkedCaller);
    }

    private static @Nullable TaskGroup current() {
        return CURRENT.isBound() ? CURRENT.get() : null;
    }
}

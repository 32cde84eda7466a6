package dev.gatun.schedule;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The threads that all of an engine's queries share. They start when first needed. */
public final class WorkerPool implements AutoCloseable {
    /** How long a task keeps its thread before it goes to the back of the queue. */
    private static final long TURN_NANOS = 2_000_000;

    private final int threads;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition work = lock.newCondition();
    /** Shared groups that have a ready task, in the order of their turns. */
    private final ArrayDeque<TaskGroup> turns = new ArrayDeque<>();

    private final List<Thread> workers = new ArrayList<>();
    private boolean closed;

    /** @param threads how many threads work on a query, its caller included */
    public WorkerPool(int threads) {
        if (threads < 1) {
            throw new IllegalArgumentException("threads must be at least 1: " + threads);
        }
        this.threads = threads;
    }

    public int threads() {
        return threads;
    }

    /** Ends the workers once they finish their turns. Tasks still queued run only if their callers help. */
    @Override
    public void close() {
        lock.lock();
        try {
            closed = true;
            work.signalAll();
        } finally {
            lock.unlock();
        }
        try {
            for (Thread worker : workers) {
                if (!worker.equals(Thread.currentThread())) {
                    worker.join();
                }
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    void wake(Task task) {
        lock.lock();
        try {
            if (task.state == Task.State.WAITING) {
                enqueue(task);
            } else if (task.state == Task.State.RUNNING) {
                task.state = Task.State.WOKEN;
            }
        } finally {
            lock.unlock();
        }
    }

    void share(TaskGroup group) {
        lock.lock();
        try {
            group.shared = true;
            advertise(group);
        } finally {
            lock.unlock();
        }
    }

    @Nullable
    Task take(TaskGroup group) {
        lock.lock();
        try {
            Task task = group.ready.poll();
            if (task != null) {
                task.state = Task.State.RUNNING;
            }
            return task;
        } finally {
            lock.unlock();
        }
    }

    /** Steps a taken task for one turn, or until {@code leave}. */
    void run(Task task, BooleanSupplier leave) {
        ScopedValue.where(TaskGroup.CURRENT, task.group).run(() -> takeTurn(task, leave));
    }

    private void takeTurn(Task task, BooleanSupplier leave) {
        long end = System.nanoTime() + TURN_NANOS;
        Progress progress;
        do {
            progress = task.step();
        } while (progress != Progress.BLOCKED
                && progress != Progress.FINISHED
                && !leave.getAsBoolean()
                && System.nanoTime() - end < 0);
        settle(task, progress);
    }

    private void settle(Task task, Progress progress) {
        lock.lock();
        try {
            if (progress == Progress.FINISHED) {
                task.state = Task.State.FINISHED;
            } else if (progress == Progress.BLOCKED && task.state == Task.State.RUNNING) {
                task.state = Task.State.WAITING;
            } else {
                enqueue(task);
            }
        } finally {
            lock.unlock();
        }
    }

    private void enqueue(Task task) {
        task.state = Task.State.QUEUED;
        task.group.ready.add(task);
        task.group.unparkCaller();
        advertise(task.group);
    }

    private void advertise(TaskGroup group) {
        if (!group.shared || group.ready.isEmpty() || threads == 1 || closed) {
            return;
        }
        if (!group.listed) {
            group.listed = true;
            turns.add(group);
        }
        if (lock.hasWaiters(work)) {
            work.signal();
        } else if (workers.size() < threads - 1) {
            startWorker();
        }
    }

    private void startWorker() {
        try {
            workers.add(Thread.ofPlatform()
                    .daemon()
                    .inheritInheritableThreadLocals(false)
                    .name("gatun-worker-" + workers.size())
                    .start(this::work));
        } catch (OutOfMemoryError _) {
            // The system has no thread to spare. The task stays queued for the other workers and its caller.
        }
    }

    private void work() {
        while (runNext()) {
            // A pending interrupt would turn every wait into a spin.
            Thread.interrupted();
        }
    }

    /** A method of its own, so that an idle worker's frame keeps no finished query reachable. */
    private boolean runNext() {
        Task task = awaitTask();
        if (task != null) {
            run(task, () -> false);
        }
        return task != null;
    }

    private @Nullable Task awaitTask() {
        lock.lock();
        try {
            while (!closed) {
                TaskGroup group = turns.poll();
                if (group == null) {
                    work.awaitUninterruptibly();
                    continue;
                }
                group.listed = false;
                Task task = take(group);
                if (task != null) {
                    advertise(group);
                    return task;
                }
            }
            return null;
        } finally {
            lock.unlock();
        }
    }
}

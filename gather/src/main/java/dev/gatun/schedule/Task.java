package dev.gatun.schedule;

/** Work that runs a short step at a time, on one thread at a time, though not always the same one. */
public abstract class Task {
    enum State {
        WAITING,
        QUEUED,
        RUNNING,
        /** Woken while running: its next block may be for a reason that has already passed. */
        WOKEN,
        FINISHED
    }

    final TaskGroup group;
    /** Guarded by the pool's lock. */
    State state = State.WAITING;

    protected Task(TaskGroup group) {
        this.group = group;
    }

    /** Does about a batch of work. Must not throw, and must not wait: a thread that waits is lost to all queries. */
    protected abstract Progress step();

    /** Starts the task, or has it stepped again after a block. Safe from any thread at any time. */
    public final void wake() {
        group.pool.wake(this);
    }
}

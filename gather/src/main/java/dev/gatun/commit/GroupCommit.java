package dev.gatun.commit;

import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Makes changes one after another, and publishes together those that had to wait. After PostgreSQL's group clearing
 * of transaction ids: a committer that finds the lock taken joins a list, whose first member leads it. Thread-safe.
 */
public final class GroupCommit {
    /** Makes the changes since its last call visible. */
    @FunctionalInterface
    public interface Publisher {
        /** Runs under the lock, and must not fail. What it returns runs outside it, once the group is awake. */
        Runnable publish();
    }

    /** A change takes less time than parking does, so a lock that stays taken this long has a sleeping holder. */
    private static final int SPINS = 256;

    private final Publisher publisher;
    private final ReentrantLock lock = new ReentrantLock();
    private final AtomicReference<@Nullable Request> newest = new AtomicReference<>();

    public GroupCommit(Publisher publisher) {
        this.publisher = publisher;
    }

    /**
     * Returns once {@code change} has run and been published, or throws what it threw. An interrupt is kept for later.
     *
     * @param change may run on another committer's thread. It must be quick, must not commit, and must leave nothing
     *     changed if it throws
     */
    public void commit(Runnable change) {
        if (!tryLock()) {
            join(new Request(change));
            return;
        }
        Runnable cleanUp;
        try {
            change.run();
            cleanUp = publisher.publish();
        } finally {
            lock.unlock();
        }
        cleanUp.run();
    }

    private boolean tryLock() {
        for (int spin = 0; !lock.tryLock(); spin++) {
            if (spin == SPINS || newest.get() != null) {
                return false;
            }
            Thread.onSpinWait();
        }
        return true;
    }

    private void join(Request request) {
        Request before;
        do {
            before = newest.get();
            request.next = before;
        } while (!newest.compareAndSet(before, request));
        if (before == null) {
            lead();
        } else {
            request.await();
        }
        if (request.failure instanceof RuntimeException failure) {
            throw failure;
        }
        if (request.failure instanceof Error failure) {
            throw failure;
        }
    }

    private void lead() {
        Runnable cleanUp;
        Request group = null;
        lock.lock();
        try {
            // Taken only now, so that all who came while the leader waited are in its group.
            group = oldestFirst(newest.getAndSet(null));
            for (Request request = group; request != null; request = request.next) {
                request.apply();
            }
            cleanUp = publisher.publish();
        } finally {
            lock.unlock();
            for (Request request = group; request != null; request = request.next) {
                request.wake();
            }
        }
        cleanUp.run();
    }

    private static @Nullable Request oldestFirst(@Nullable Request newestFirst) {
        Request reversed = null;
        for (Request request = newestFirst, next; request != null; request = next) {
            next = request.next;
            request.next = reversed;
            reversed = request;
        }
        return reversed;
    }

    private static final class Request {
        private final Runnable change;
        private final Thread committer = Thread.currentThread();
        private @Nullable Request next;
        private @Nullable Throwable failure;
        private volatile boolean done;
        private volatile boolean parks;

        Request(Runnable change) {
            this.change = change;
        }

        void apply() {
            try {
                change.run();
            } catch (RuntimeException | Error thrown) {
                failure = thrown;
            }
        }

        void await() {
            for (int spin = 0; spin < SPINS && !done; spin++) {
                Thread.onSpinWait();
            }
            boolean interrupted = false;
            // Announced before the last look: a leader that finishes in between then sees it.
            parks = true;
            while (!done) {
                LockSupport.park(this);
                interrupted |= Thread.interrupted();
            }
            if (interrupted) {
                committer.interrupt();
            }
        }

        void wake() {
            done = true;
            if (parks) {
                LockSupport.unpark(committer);
            }
        }
    }
}

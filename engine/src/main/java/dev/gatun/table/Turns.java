package dev.gatun.table;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.schedule.TaskGroup;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Lets one thread at a time replace a table's chunks, or check its keys. */
final class Turns {
    private final String table;
    private final @Nullable Duration timeout;
    private final ReentrantLock lock = new ReentrantLock();
    private volatile @Nullable Thread holder;

    Turns(String table, @Nullable Duration timeout) {
        this.table = table;
        this.timeout = timeout;
    }

    /** Waits for a turn, unless it is Java code that the present turn is itself waiting for. */
    void take() {
        if (lock.isHeldByCurrentThread() || (holder != null && TaskGroup.worksFor(holder))) {
            throw new GatunException(
                    ErrorCode.INVALID_ARGUMENT, "\"" + table + "\" cannot be changed by a statement that changes it");
        }
        try {
            if (timeout == null) {
                lock.lockInterruptibly();
            } else if (!lock.tryLock(TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS)) {
                throw new GatunException(
                        ErrorCode.TIMEOUT,
                        "the statement waited past its timeout of %d ms for other changes of \"%s\""
                                .formatted(timeout.toMillis(), table));
            }
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            throw new GatunException(ErrorCode.CANCELLED, "the statement was interrupted", interrupt);
        }
        holder = Thread.currentThread();
    }

    /** For work that calls no Java code, and so cannot wait for itself. */
    boolean tryTake() {
        return !lock.isHeldByCurrentThread() && lock.tryLock();
    }

    void end() {
        holder = null;
        lock.unlock();
    }
}

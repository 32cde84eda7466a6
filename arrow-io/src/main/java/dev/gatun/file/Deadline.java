package dev.gatun.file;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Stops the work on files that comes before a query runs: listing them, reading footers and sampling text. */
public final class Deadline {
    private static final ScopedValue<Deadline> CURRENT = ScopedValue.newInstance();

    private final Thread caller = Thread.currentThread();
    private final long start = System.nanoTime();
    private final @Nullable Duration timeout;

    private Deadline(@Nullable Duration timeout) {
        this.timeout = timeout;
    }

    /** That of the work which this thread is doing, or else a new one. */
    public static Deadline currentOr(@Nullable Duration timeout) {
        return CURRENT.isBound() ? CURRENT.get() : new Deadline(timeout);
    }

    /** Throws if the time is up, or if the thread that the work is for has been interrupted. */
    public static void check() {
        Deadline deadline = currentOr(null);
        if (deadline.caller.isInterrupted()) {
            throw FileErrors.interrupted();
        }
        if (deadline.timeout != null
                && Duration.ofNanos(System.nanoTime() - deadline.start).compareTo(deadline.timeout) > 0) {
            throw new GatunException(
                    ErrorCode.TIMEOUT,
                    "the query ran past its timeout of " + deadline.timeout.toMillis()
                            + " ms while finding and opening its files");
        }
    }

    /** Any thread may call. */
    public <T> T cover(Supplier<T> work) {
        return ScopedValue.where(CURRENT, this).call(work::get);
    }
}

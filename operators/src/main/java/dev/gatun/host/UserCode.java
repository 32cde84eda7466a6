package dev.gatun.host;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.MemoryPool;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The boundary around the host program's code: whatever that throws fails one query, and is kept as the cause. */
public final class UserCode {
    /** Far below what overflows a stack, which could strike in the middle of a query's clean-up. */
    private static final int MOST_NESTED = 16;

    private static final ScopedValue<Caller> CALLER = ScopedValue.newInstance();

    /** Code without a result. */
    @FunctionalInterface
    public interface Action {
        void run() throws Throwable;
    }

    private record Caller(
            MemoryPool pool, int depth, @Nullable Caller outer) {}

    private UserCode() {}

    /**
     * @param what names the code in a message
     * @param pool of the engine on whose behalf it runs
     */
    public static <T extends @Nullable Object> T call(
            String what, MemoryPool pool, ScopedValue.CallableOp<T, Throwable> code) {
        Caller outer = CALLER.isBound() ? CALLER.get() : null;
        int depth = outer == null ? 1 : outer.depth + 1;
        if (depth > MOST_NESTED) {
            throw new GatunException(
                    ErrorCode.LIMIT_EXCEEDED, "queries and Java code call each other over " + MOST_NESTED + " deep");
        }
        try {
            return ScopedValue.where(CALLER, new Caller(pool, depth, outer)).call(code);
        } catch (Throwable cause) {
            throw failure(what, cause);
        }
    }

    public static void run(String what, MemoryPool pool, Action code) {
        call(what, pool, () -> {
            code.run();
            return true;
        });
    }

    /** Whether this thread is inside code that a query of the engine with this pool is waiting for. */
    public static boolean isCalledBy(MemoryPool pool) {
        return CALLER.isBound()
                && Stream.iterate(CALLER.get(), Objects::nonNull, Caller::outer)
                        .anyMatch(each -> each.pool.equals(pool));
    }

    public static GatunException failure(String what, Throwable cause) {
        if (cause instanceof GatunException known) {
            return new GatunException(known.code(), what + ": " + known.getMessage(), known);
        }
        if (cause instanceof InterruptedException) {
            Thread.currentThread().interrupt();
            return new GatunException(ErrorCode.CANCELLED, what + " was interrupted", cause);
        }
        return new GatunException(ErrorCode.USER_CODE, what + " threw " + cause, cause);
    }
}

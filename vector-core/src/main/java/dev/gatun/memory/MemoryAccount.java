package dev.gatun.memory;

/** Counts the pooled memory that is allocated while it is {@link #CURRENT}, until that memory is released. */
public final class MemoryAccount {
    public static final ScopedValue<MemoryAccount> CURRENT = ScopedValue.newInstance();

    private long used;
    private long peak;

    public synchronized long peakBytes() {
        return peak;
    }

    /** Charges the current account, if there is one, and returns {@code onFree} with the refund added. */
    static Runnable charge(long bytes, Runnable onFree) {
        if (!CURRENT.isBound()) {
            return onFree;
        }
        MemoryAccount account = CURRENT.get();
        account.add(bytes);
        return () -> {
            account.add(-bytes);
            onFree.run();
        };
    }

    private synchronized void add(long bytes) {
        used += bytes;
        peak = Math.max(peak, used);
    }
}

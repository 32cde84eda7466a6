package dev.gatun.exchange;

import dev.gatun.memory.MemoryPool;

/** How much the rings of one query may grow by, in all. */
public final class RingBudget {
    private static final long MOST = 512 << 20;

    private final MemoryPool pool;
    private long left;

    public RingBudget(MemoryPool pool) {
        this.pool = pool;
        this.left = Math.min(MOST, pool.limit() / 8);
    }

    /** Growth only buys speed, so it stops well before the pool is full. */
    synchronized boolean spend(long bytes) {
        if (bytes > left || pool.usedBytes() + bytes > pool.limit() / 2) {
            return false;
        }
        left -= bytes;
        return true;
    }
}

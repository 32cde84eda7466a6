package dev.gatun.memory;

import java.util.concurrent.atomic.AtomicInteger;

/** Starts with one holder, and is freed by whichever thread releases the last. */
public abstract class RefCounted implements Retained {
    private final AtomicInteger holders = new AtomicInteger(1);

    /** Adds a holder unless the last has gone. For caches, which may race with that release. */
    public final boolean tryRetain() {
        return holders.getAndUpdate(count -> count > 0 ? count + 1 : count) > 0;
    }

    @Override
    public final void retain() {
        if (!tryRetain()) {
            throw new IllegalStateException("retained after it was freed");
        }
    }

    @Override
    public final void release() {
        int left = holders.decrementAndGet();
        if (left == 0) {
            free();
        } else if (left < 0) {
            throw new IllegalStateException("released more often than retained");
        }
    }

    final boolean isShared() {
        return holders.get() > 1;
    }

    protected abstract void free();
}

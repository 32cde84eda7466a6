package dev.gatun.memory;

import org.jspecify.annotations.Nullable;

/** A whole block of native memory, which buffers slice and keep alive. */
final class Allocation extends RefCounted {
    final long address;
    final long capacity;
    final Buffer.Origin origin;
    private final Runnable onFree;
    private final AccessCheck.@Nullable Range range;

    Allocation(long address, long capacity, Buffer.Origin origin, Runnable onFree) {
        this.address = address;
        this.capacity = capacity;
        this.origin = origin;
        this.onFree = onFree;
        this.range = Raw.CHECKED ? AccessCheck.register(address, capacity) : null;
    }

    /** Tells the access check how much of the block is in use. */
    void expose(long bytes) {
        if (range != null) {
            range.bytes = bytes;
        }
    }

    @Override
    protected void free() {
        if (range != null) {
            AccessCheck.unregister(range);
        }
        onFree.run();
    }
}

package dev.gatun.memory;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The source of all the engine's native memory. Counts it against one limit, and keeps freed blocks by size class,
 * because touching fresh pages costs ten times as much as reusing them. Thread-safe.
 */
public final class MemoryPool implements AutoCloseable {
    private static final int SMALLEST_BLOCK = 256;
    private static final int CLASSES_PER_DOUBLING = 4;
    private static final long LARGEST_REQUEST = 1L << 46;

    private final long limit;
    private final Map<Long, ArrayDeque<NativeHeap.Block>> idleByCapacity = new HashMap<>();
    private long used;
    private long peak;
    private long idle;
    private boolean closed;

    /** @param limit the most bytes held at once, in use and idle together */
    public MemoryPool(long limit) {
        if (limit <= 0) {
            throw new IllegalArgumentException("limit must be positive: " + limit);
        }
        this.limit = limit;
    }

    /** A padded buffer of undefined content, which the caller must release. */
    public Buffer allocate(long bytes) {
        if (bytes < 0 || bytes > LARGEST_REQUEST) {
            throw exhausted(bytes);
        }
        long capacity = capacityFor(bytes + Buffer.PADDING);
        NativeHeap.Block reused = reserve(capacity);
        NativeHeap.Block block = reused != null ? reused : allocateFresh(capacity);
        Allocation allocation =
                new Allocation(block.address(), capacity, Buffer.Origin.POOLED, () -> recycle(block, capacity));
        allocation.expose(bytes + Buffer.PADDING);
        return new Buffer(allocation, block.address(), bytes);
    }

    public long limit() {
        return limit;
    }

    /** Bytes in buffers that have not been released. */
    public synchronized long usedBytes() {
        return used;
    }

    public synchronized long peakBytes() {
        return peak;
    }

    /** Returns idle blocks to the system. Buffers still held stay valid, and go back when they are released. */
    @Override
    public synchronized void close() {
        closed = true;
        freeIdle(0);
    }

    private static long capacityFor(long bytes) {
        long step = Math.max(SMALLEST_BLOCK, Long.highestOneBit(bytes) / CLASSES_PER_DOUBLING);
        return (bytes + step - 1) & -step;
    }

    /** Counts {@code capacity} as used, and returns an idle block of that size if there is one. */
    private synchronized NativeHeap.@Nullable Block reserve(long capacity) {
        if (capacity > limit - used) {
            throw exhausted(capacity);
        }
        used += capacity;
        peak = Math.max(peak, used);
        ArrayDeque<NativeHeap.Block> blocks = idleByCapacity.get(capacity);
        if (blocks == null || blocks.isEmpty()) {
            freeIdle(limit - used);
            return null;
        }
        idle -= capacity;
        return blocks.pop();
    }

    private NativeHeap.Block allocateFresh(long capacity) {
        NativeHeap.Block block = NativeHeap.allocate(capacity);
        if (block == null) {
            synchronized (this) {
                used -= capacity;
            }
            throw new GatunException(ErrorCode.OUT_OF_MEMORY, "the system refused " + capacity + " bytes of memory");
        }
        return block;
    }

    private void recycle(NativeHeap.Block block, long capacity) {
        synchronized (this) {
            used -= capacity;
            if (!closed && idle + capacity <= limit / 4) {
                idle += capacity;
                idleByCapacity
                        .computeIfAbsent(capacity, _ -> new ArrayDeque<>())
                        .push(block);
                return;
            }
        }
        NativeHeap.free(block);
    }

    private void freeIdle(long keep) {
        if (idle <= keep) {
            return;
        }
        idleByCapacity.forEach((capacity, blocks) -> {
            while (idle > keep && !blocks.isEmpty()) {
                NativeHeap.free(blocks.removeLast());
                idle -= capacity;
            }
        });
    }

    private GatunException exhausted(long bytes) {
        return new GatunException(
                ErrorCode.OUT_OF_MEMORY,
                "out of memory: %d more bytes are needed, and %d of the memory limit of %d are in use"
                        .formatted(bytes, usedBytes(), limit));
    }
}

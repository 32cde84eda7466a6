package dev.gatun.memory;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import java.util.ArrayDeque;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The source of all the engine's native memory. Counts it against one limit, and keeps freed blocks by size class,
 * because touching fresh pages costs ten times as much as reusing them. Thread-safe.
 */
public final class MemoryPool implements AutoCloseable {
    private static final int SMALLEST_BLOCK = 256;
    private static final int CLASSES_PER_DOUBLING = 4;
    private static final long LOOSE_FIT_BYTES = 16 << 20;
    private static final long LARGEST_REQUEST = 1L << 46;

    private final long limit;
    private final NavigableMap<Long, ArrayDeque<NativeHeap.Block>> idleByCapacity = new TreeMap<>();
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
        Runnable onFree = MemoryAccount.charge(block.capacity(), () -> recycle(block));
        Allocation allocation = new Allocation(block.address(), block.capacity(), Buffer.Origin.POOLED, onFree);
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

    /** Counts an idle block of at least {@code capacity} as used and returns it, or else counts just that much. */
    private synchronized NativeHeap.@Nullable Block reserve(long capacity) {
        if (capacity > limit - used) {
            throw exhausted(capacity);
        }
        NativeHeap.Block block = takeIdle(capacity);
        used += block == null ? capacity : block.capacity();
        peak = Math.max(peak, used);
        freeIdle(limit - used);
        return block;
    }

    private NativeHeap.@Nullable Block takeIdle(long capacity) {
        // Large requests vary from run to run. While memory is plentiful, a loose fit beats fresh pages.
        long most = capacity >= LOOSE_FIT_BYTES && used < limit / 4 ? 2 * capacity : capacity;
        for (ArrayDeque<NativeHeap.Block> blocks :
                idleByCapacity.subMap(capacity, true, most, true).values()) {
            if (!blocks.isEmpty()) {
                idle -= blocks.element().capacity();
                return blocks.pop();
            }
        }
        return null;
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

    private void recycle(NativeHeap.Block block) {
        long capacity = block.capacity();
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

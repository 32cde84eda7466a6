package dev.gatun.scan;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Deals a table's units of work to workers in contiguous chunks, so that read-ahead and prefetching work. Chunks
 * halve toward the end, so that workers finish together. After PostgreSQL's parallel sequential scan.
 */
public final class ChunkClaims {
    /** The units from {@code start} up to {@code end}. */
    public record Chunk(long start, long end) {}

    private static final long TARGET_CHUNKS = 2048;
    private static final long RAMP_DOWN_CHUNKS = 64;
    private static final long SMALLEST_CHUNK_BYTES = 8 << 20;
    private static final long LARGEST_CHUNK_BYTES = 32 << 20;

    private final long units;
    private final long fullSize;
    private final AtomicLong next = new AtomicLong();

    public ChunkClaims(long units, long bytesPerUnit) {
        long unitBytes = Math.max(1, bytesPerUnit);
        long size =
                Math.clamp(units / TARGET_CHUNKS, SMALLEST_CHUNK_BYTES / unitBytes, LARGEST_CHUNK_BYTES / unitBytes);
        this.units = units;
        this.fullSize = Long.highestOneBit(Math.max(1, size));
    }

    /** The next chunk, or null when all are claimed. Safe from any thread. */
    public @Nullable Chunk claim() {
        // A stale read only makes this one chunk a step too large.
        long left = units - next.getOpaque();
        long size = Math.clamp(Long.highestOneBit(Math.max(1, 2 * (left / RAMP_DOWN_CHUNKS))), 1, fullSize);
        long start = next.getAndAdd(size);
        return start < units ? new Chunk(start, Math.min(units, start + size)) : null;
    }
}

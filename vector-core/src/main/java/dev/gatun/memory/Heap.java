package dev.gatun.memory;

import java.util.ArrayList;
import java.util.List;

/**
 * Many small allocations that are freed together, such as the bytes of a column's strings. Cuts them from pooled
 * pages that double in size. Addresses never move. One thread allocates; any may read and release.
 */
public final class Heap extends RefCounted {
    private static final long FIRST_PAGE = 4 << 10;
    private static final long LARGEST_PAGE = 16 << 20;

    private final MemoryPool pool;
    private final List<Buffer> pages = new ArrayList<>();
    private long next;
    private long end;
    private long bytes;

    public Heap(MemoryPool pool) {
        this.pool = pool;
    }

    public long allocate(long size) {
        long address = reserve(size);
        commit(size);
        return address;
    }

    /** Where the next allocation starts, with room for {@code size} bytes and a buffer's padding after them. */
    public long reserve(long size) {
        if (size >= end - next) {
            addPage(size);
        }
        return next;
    }

    /** Keeps the first {@code size} bytes of the last reservation. */
    public void commit(long size) {
        next += size;
    }

    /** The size of all pages. */
    public long bytes() {
        return bytes;
    }

    private void addPage(long size) {
        long usual = Math.clamp(Long.highestOneBit(bytes + FIRST_PAGE), FIRST_PAGE, LARGEST_PAGE);
        Buffer page = pool.allocate(Math.max(size + 1, usual - Buffer.PADDING));
        pages.add(page);
        next = page.address();
        end = next + page.size();
        bytes += page.size() + Buffer.PADDING;
    }

    @Override
    protected void free() {
        pages.forEach(Buffer::release);
    }
}

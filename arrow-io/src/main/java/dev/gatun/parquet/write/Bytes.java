package dev.gatun.parquet.write;

import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import org.jspecify.annotations.Nullable;

/** A padded buffer that grows at its end. It takes no memory until it is written to. */
final class Bytes implements AutoCloseable {
    private final MemoryPool pool;
    private @Nullable Buffer buffer;
    private long address;
    private long capacity = -1;
    private long size;

    Bytes(MemoryPool pool) {
        this.pool = pool;
    }

    /** Changes as it grows. */
    long address() {
        return address;
    }

    long size() {
        return size;
    }

    /** Makes room for {@code bytes} more, and returns where they start. {@link #endAt} keeps them. */
    long reserve(long bytes) {
        if (size + bytes > capacity) {
            grow(size + bytes);
        }
        return address + size;
    }

    void endAt(long end) {
        size = end - address;
    }

    /** Adds {@code bytes} that are yet to be written, and returns where they start. */
    long extend(long bytes) {
        long start = reserve(bytes);
        size += bytes;
        return start;
    }

    void truncate(long newSize) {
        size = newSize;
    }

    void put(long from, long bytes) {
        Raw.copy(from, extend(bytes), bytes);
    }

    void putByte(int value) {
        Raw.putByte(extend(1), (byte) value);
    }

    /** Seven bits to a byte, the lowest first. */
    void putVarint(long value) {
        long rest = value;
        for (; rest >>> 7 != 0; rest >>>= 7) {
            putByte((int) rest | 0x80);
        }
        putByte((int) rest);
    }

    /** Frees the memory, and leaves this empty. */
    @Override
    public void close() {
        if (buffer != null) {
            buffer.release();
        }
        buffer = null;
        capacity = -1;
        size = 0;
    }

    private void grow(long needed) {
        Buffer larger = pool.allocate(Math.max(needed, 2 * capacity));
        if (buffer != null) {
            Raw.copy(address, larger.address(), size);
            buffer.release();
        }
        buffer = larger;
        address = larger.address();
        capacity = larger.size();
    }
}

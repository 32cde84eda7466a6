package dev.gatun.arrow;

import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import org.jspecify.annotations.Nullable;

/** A buffer that is allocated when first needed, and keeps its content as it grows. */
final class GrowingBuffer implements AutoCloseable {
    private final long expected;
    private final MemoryPool pool;
    private @Nullable Buffer buffer;

    GrowingBuffer(long expected, MemoryPool pool) {
        this.expected = expected;
        this.pool = pool;
    }

    /** Makes room for {@code bytes} in all, and returns where they start. */
    long reserve(long bytes) {
        return reserve(bytes, buffer == null ? expected : 2 * buffer.size());
    }

    /** @param wish the size to take if it must grow at all */
    long reserve(long bytes, long wish) {
        Buffer full = buffer;
        if (full != null && bytes <= full.size()) {
            return full.address();
        }
        buffer = pool.allocate(Math.max(bytes, wish));
        if (full != null) {
            Raw.copy(full.address(), buffer.address(), full.size());
            full.release();
        }
        return buffer.address();
    }

    /** Null until room is reserved. */
    @Nullable
    Buffer buffer() {
        return buffer;
    }

    /** The first {@code bytes}, which are zeros if nothing was written. */
    Buffer first(long bytes, Scratch scratch) {
        return buffer == null ? scratch.allocate(bytes).fill(0) : OutputBuilder.trim(buffer, bytes, scratch);
    }

    Buffer offsets(int rows, Scratch scratch) {
        return first(4L * rows + 4, scratch);
    }

    @Override
    public void close() {
        if (buffer != null) {
            buffer.release();
            buffer = null;
        }
    }
}

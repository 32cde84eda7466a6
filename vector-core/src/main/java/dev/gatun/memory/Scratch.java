package dev.gatun.memory;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thread's memory for the batch at hand. What it hands out is borrowed until {@link #reset}; whoever wants a
 * buffer for longer retains it. Batches repeat the same requests, so the n-th request gets the last batch's n-th
 * block, still in cache and without a lock.
 */
public final class Scratch implements AutoCloseable {
    private static final long LARGEST_KEPT = 1 << 20;

    private final MemoryPool pool;
    private final List<@Nullable Buffer> blocks = new ArrayList<>();
    private final List<Retained> held = new ArrayList<>();
    private int inUse;

    public Scratch(MemoryPool pool) {
        this.pool = pool;
    }

    public MemoryPool pool() {
        return pool;
    }

    /** A padded buffer of undefined content. */
    public Buffer allocate(long bytes) {
        if (inUse == blocks.size()) {
            blocks.add(null);
        }
        Buffer buffer = blocks.get(inUse);
        if (buffer == null || bytes < 0 || bytes > buffer.allocation().capacity - Buffer.PADDING) {
            drop(inUse);
            buffer = pool.allocate(bytes);
        } else if (bytes != buffer.size()) {
            buffer = new Buffer(buffer.allocation(), buffer.address(), bytes);
        }
        blocks.set(inUse++, buffer);
        buffer.allocation().expose(bytes + Buffer.PADDING);
        return buffer;
    }

    /** Takes over the caller's hold on {@code owned}, and releases it at the next reset. */
    public <T extends Retained> T hold(T owned) {
        held.add(owned);
        return owned;
    }

    /** A scratch that is reset apart from this one, and closed at this one's next reset. */
    public Scratch child() {
        Scratch child = new Scratch(pool);
        hold(new RefCounted() {
            @Override
            protected void free() {
                child.close();
            }
        });
        return child;
    }

    /** Ends the life of everything handed out and not retained. */
    public void reset() {
        while (!held.isEmpty()) {
            held.removeLast().release();
        }
        while (inUse > 0) {
            Allocation block = requireNonNull(blocks.get(--inUse)).allocation();
            if (block.isShared() || block.capacity > LARGEST_KEPT) {
                drop(inUse);
            } else {
                block.expose(0);
            }
        }
    }

    @Override
    public void close() {
        reset();
        for (int index = 0; index < blocks.size(); index++) {
            drop(index);
        }
    }

    private void drop(int index) {
        Buffer block = blocks.set(index, null);
        if (block != null) {
            block.release();
        }
    }
}

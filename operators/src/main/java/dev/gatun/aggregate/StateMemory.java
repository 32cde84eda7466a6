package dev.gatun.aggregate;

import dev.gatun.memory.Heap;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.RefCounted;

/** What one thread's states keep outside their rows. It must be held while they, or any merged from them, are used. */
public final class StateMemory extends RefCounted {
    private final Heap strings;
    private final Heap blocks;
    private final MemoryPool pool;
    private final HeapStates objects = new HeapStates();

    public StateMemory(MemoryPool pool) {
        this.strings = new Heap(pool);
        this.blocks = new Heap(pool);
        this.pool = pool;
    }

    public MemoryPool pool() {
        return pool;
    }

    public HeapStates objects() {
        return objects;
    }

    public Heap strings() {
        return strings;
    }

    /** Memory of undefined content, aligned for longs. */
    public long allocate(long bytes) {
        return blocks.allocate((bytes + 7) & -8);
    }

    public long bytes() {
        return strings.bytes() + blocks.bytes();
    }

    @Override
    protected void free() {
        objects.free();
        strings.release();
        blocks.release();
    }
}

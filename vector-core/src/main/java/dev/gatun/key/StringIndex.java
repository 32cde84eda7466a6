package dev.gatun.key;

import dev.gatun.column.Layout;
import dev.gatun.column.Views;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Heap;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import org.jspecify.annotations.Nullable;

/** Numbers different strings from 0, as they are added. */
public final class StringIndex implements AutoCloseable {
    private static final int FIRST_CAPACITY = 16;
    private static final int SLOTS_PER_STRING = 4;

    private final MemoryPool pool;
    private Buffer views;
    /** A string's number plus one, or zero. */
    private int[] slots = new int[SLOTS_PER_STRING * FIRST_CAPACITY];

    private int size;

    public StringIndex(MemoryPool pool) {
        this.pool = pool;
        this.views = pool.allocate(Layout.VIEW.bytes(FIRST_CAPACITY));
    }

    public static long hash(long view) {
        return Hashing.finish(Hashing.mixView(Hashing.SEED, view));
    }

    public int size() {
        return size;
    }

    public long view(int number) {
        return views.address() + 16L * number;
    }

    /** Replaced as the index grows. Adding never changes a view that is already there. */
    public Buffer views() {
        return views;
    }

    /** The string's number, or -1. */
    public int find(long view, long hash) {
        int mask = slots.length - 1;
        for (int slot = (int) hash & mask; ; slot = (slot + 1) & mask) {
            int number = slots[slot] - 1;
            if (number < 0 || Views.equal(view, view(number))) {
                return number;
            }
        }
    }

    /** Adds a string that is not there, and returns its number. Its bytes are copied only if there is an {@code owner}. */
    public int add(long view, @Nullable Heap owner) {
        if (Layout.VIEW.bytes(size) == views.size()) {
            grow();
        }
        Raw.copy(view, view(size), Views.BYTES);
        if (owner != null) {
            Views.own(view(size), owner);
        }
        place(size);
        return size++;
    }

    @Override
    public void close() {
        views.release();
    }

    private void grow() {
        int[] moreSlots = new int[2 * slots.length];
        Buffer larger = pool.allocate(2 * views.size());
        Raw.copy(views.address(), larger.address(), views.size());
        views.release();
        views = larger;
        slots = moreSlots;
        for (int number = 0; number < size; number++) {
            place(number);
        }
    }

    private void place(int number) {
        int mask = slots.length - 1;
        int slot = (int) hash(view(number)) & mask;
        while (slots[slot] != 0) {
            slot = (slot + 1) & mask;
        }
        slots[slot] = number + 1;
    }
}

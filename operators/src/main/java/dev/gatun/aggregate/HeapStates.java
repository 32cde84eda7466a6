package dev.gatun.aggregate;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thread's states that are Java objects. A group's row is native, so it holds a <em>handle</em>: a page's number in
 * a JVM-wide table, and a place in that page. So any thread that is given the row finds the object. No handle is 0.
 */
public final class HeapStates {
    private static final int PAGE_BITS = 10;
    private static final int PAGE_SIZE = 1 << PAGE_BITS;

    // Changed under the class's lock.
    private static final BitSet TAKEN = BitSet.valueOf(new long[] {1});
    private static volatile Object[] @Nullable [] pages = new Object[16][];

    private final List<Integer> own = new ArrayList<>();
    private long next;

    HeapStates() {}

    /** The object, until the {@link StateMemory} that it was added to is freed. */
    public static Object get(long handle) {
        return page(handle)[(int) handle & (PAGE_SIZE - 1)];
    }

    /** Returns its handle. */
    public long add(Object state) {
        if (next % PAGE_SIZE == 0) {
            next = (long) takePage(own) << PAGE_BITS;
        }
        page(next)[(int) next & (PAGE_SIZE - 1)] = state;
        return next++;
    }

    void free() {
        if (!own.isEmpty()) {
            giveBack(own);
        }
    }

    private static Object[] page(long handle) {
        return requireNonNull(pages[(int) (handle >>> PAGE_BITS)]);
    }

    private static synchronized int takePage(List<Integer> owned) {
        int number = TAKEN.nextClearBit(0);
        Object[] page = new Object[PAGE_SIZE];
        var table = number < pages.length ? pages : Arrays.copyOf(pages, 2 * number);
        owned.add(number);
        TAKEN.set(number);
        table[number] = page;
        pages = table;
        return number;
    }

    /** Allocates nothing, since states may have filled the heap. */
    private static synchronized void giveBack(List<Integer> owned) {
        while (!owned.isEmpty()) {
            int number = owned.removeLast();
            pages[number] = null;
            TAKEN.clear(number);
        }
    }
}

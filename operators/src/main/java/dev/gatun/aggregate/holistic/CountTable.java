package dev.gatun.aggregate.holistic;

import dev.gatun.aggregate.StateMemory;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.key.Hashing;
import dev.gatun.memory.Raw;
import dev.gatun.row.WideOrder;
import org.jspecify.annotations.Nullable;

/**
 * A group's counts of values. An entry is a count and a <em>word</em>: the {@link Normal} value, or the hash of a
 * 16-byte value, which then follows. The caller may keep more bytes at its end. Entries lie side by side, and once
 * they are more than a few, a sparse hash index of ints follows them. State: their address, number and capacity, and
 * room for the first.
 */
final class CountTable {
    static final int WORD = 8;
    static final int VALUE = 16;

    private static final int SIZE = 8;
    private static final int CAPACITY = 12;
    private static final int FIRST_ENTRY = 16;
    private static final int MOST_UNINDEXED = 4;
    private static final int MOST_ENTRIES = 1 << 28;

    /** A collision costs a mispredicted branch. */
    private static final int SLOTS_PER_ENTRY = 4;

    final int entryBytes;
    private final @Nullable WideOrder wide;

    CountTable(@Nullable WideOrder wide, int extraBytes) {
        this.wide = wide;
        this.entryBytes = VALUE + (wide == null ? 0 : 16) + extraBytes;
    }

    int stateBytes() {
        return FIRST_ENTRY + entryBytes;
    }

    static int size(long state) {
        return Raw.getInt(state + SIZE);
    }

    static long start(long state) {
        return Raw.getLong(state);
    }

    long end(long state) {
        return start(state) + (long) entryBytes * size(state);
    }

    /** The value's entry. A new one has a count of 0, which the caller must raise. */
    long entry(long state, long word, long value, StateMemory memory) {
        int capacity = Raw.getInt(state + CAPACITY);
        long entry = capacity > MOST_UNINDEXED ? lookUp(start(state), capacity, word, value) : scan(state, word, value);
        return entry != 0 ? entry : insert(state, word, value, memory);
    }

    /** The entry that a search would try first, if it has this word, or else 0. Its cache misses wait for no branch. */
    long guess(long state, long word) {
        int capacity = Raw.getInt(state + CAPACITY);
        if (capacity <= MOST_UNINDEXED) {
            return 0;
        }
        long start = start(state);
        long slot = start + (long) entryBytes * capacity + 4L * (home(word) & (SLOTS_PER_ENTRY * capacity - 1));
        long entry = start + (long) entryBytes * Math.max(Raw.getInt(slot) - 1, 0);
        long difference = Raw.getLong(entry + WORD) ^ word;
        return entry & ~((difference | -difference) >> 63);
    }

    /** Whether an entry that has a value's word has that value. */
    boolean confirms(long entry, long value) {
        return wide == null || wide.equal(entry + VALUE, value);
    }

    private long lookUp(long start, int capacity, long word, long value) {
        long index = start + (long) entryBytes * capacity;
        for (int slot = home(word); ; slot++) {
            long number = Raw.getInt(index + 4L * (slot & (SLOTS_PER_ENTRY * capacity - 1)));
            if (number == 0) {
                return 0;
            }
            if (holds(start + entryBytes * (number - 1), word, value)) {
                return start + entryBytes * (number - 1);
            }
        }
    }

    private long scan(long state, long word, long value) {
        for (long entry = start(state), end = end(state); entry != end; entry += entryBytes) {
            if (holds(entry, word, value)) {
                return entry;
            }
        }
        return 0;
    }

    private boolean holds(long entry, long word, long value) {
        return Raw.getLong(entry + WORD) == word && confirms(entry, value);
    }

    private long insert(long state, long word, long value, StateMemory memory) {
        if (size(state) == Raw.getInt(state + CAPACITY)) {
            grow(state, memory);
        }
        long entry = end(state);
        Raw.putLong(entry, 0);
        Raw.putLong(entry + WORD, word);
        if (wide != null) {
            WideOrder.copy(value, entry + VALUE);
        }
        Raw.putInt(state + SIZE, size(state) + 1);
        index(state, word, size(state));
        return entry;
    }

    private void grow(long state, StateMemory memory) {
        int size = size(state);
        if (size == MOST_ENTRIES) {
            throw new GatunException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "an aggregate cannot count over 268 million different values of one group");
        }
        int capacity = size == 0 ? 1 : size <= MOST_UNINDEXED ? 4 * size : 2 * size;
        long indexBytes = capacity > MOST_UNINDEXED ? 4L * SLOTS_PER_ENTRY * capacity : 0;
        long entries = size == 0 ? state + FIRST_ENTRY : memory.allocate((long) entryBytes * capacity + indexBytes);
        for (long at = 0, bytes = (long) entryBytes * size; at != bytes; at += 8) {
            Raw.putLong(entries + at, Raw.getLong(start(state) + at));
        }
        Raw.putLong(state, entries);
        Raw.putInt(state + CAPACITY, capacity);
        if (indexBytes > 0) {
            Raw.fill(entries + (long) entryBytes * capacity, indexBytes, (byte) 0);
            for (int entry = 0; entry < size; entry++) {
                index(state, Raw.getLong(entries + (long) entryBytes * entry + WORD), entry + 1);
            }
        }
    }

    /** @param number of the entry, from 1 */
    private void index(long state, long word, int number) {
        int capacity = Raw.getInt(state + CAPACITY);
        if (capacity > MOST_UNINDEXED) {
            long index = start(state) + (long) entryBytes * capacity;
            int mask = SLOTS_PER_ENTRY * capacity - 1;
            int slot = home(word) & mask;
            while (Raw.getInt(index + 4L * slot) != 0) {
                slot = (slot + 1) & mask;
            }
            Raw.putInt(index + 4L * slot, number);
        }
    }

    private static int home(long word) {
        return (int) Hashing.ofInteger(word);
    }
}

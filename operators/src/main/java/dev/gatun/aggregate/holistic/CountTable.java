package dev.gatun.aggregate.holistic;

import dev.gatun.aggregate.StateMemory;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.key.Hashing;
import dev.gatun.memory.Raw;
import dev.gatun.row.WideOrder;
import org.jspecify.annotations.Nullable;

/**
 * A group's hash table from values to counts, with linear probing. State: its address, its number of entries and of
 * slots. An entry is a count, which is 0 in a free slot, and a <em>word</em>: the {@link Normal} value, or the hash of
 * a 16-byte value, which then follows. The caller may keep more bytes at the end.
 */
final class CountTable {
    static final int STATE_BYTES = 16;
    static final int WORD = 8;
    static final int VALUE = 16;

    private static final int SIZE = 8;
    private static final int SLOTS = 12;
    private static final int FIRST_SLOTS = 2;

    /** Tables of up to this many slots may fill up: a miss costs less than their memory would. */
    private static final int FILLED_SLOTS = 4;

    /** Tables of up to this many are kept sparse, since a collision costs a mispredicted branch. */
    private static final int CACHED_SLOTS = 256;

    private static final int MOST_SLOTS = 1 << 30;

    final int entryBytes;
    private final @Nullable WideOrder wide;

    CountTable(@Nullable WideOrder wide, int extraBytes) {
        this.wide = wide;
        this.entryBytes = VALUE + (wide == null ? 0 : 16) + extraBytes;
    }

    static int size(long state) {
        return Raw.getInt(state + SIZE);
    }

    static long start(long state) {
        return Raw.getLong(state);
    }

    long end(long state) {
        return start(state) + (long) entryBytes * Raw.getInt(state + SLOTS);
    }

    /** The value's entry. A new one has a count of 0, which the caller must raise. */
    long entry(long state, long word, long value, StateMemory memory) {
        int slots = Raw.getInt(state + SLOTS);
        long start = start(state);
        int home = home(word, start);
        for (int probe = 0; probe != slots; probe++) {
            long entry = start + (long) entryBytes * ((home + probe) & (slots - 1));
            if (Raw.getLong(entry) == 0) {
                break;
            }
            if (Raw.getLong(entry + WORD) == word && (wide == null || wide.compare(entry + VALUE, value) == 0)) {
                return entry;
            }
        }
        return insert(state, word, value, memory);
    }

    private long insert(long state, long word, long value, StateMemory memory) {
        int slots = Raw.getInt(state + SLOTS);
        if (size(state) >= (slots <= FILLED_SLOTS ? slots : slots <= CACHED_SLOTS ? slots / 2 : slots - slots / 4)) {
            grow(state, slots, memory);
        }
        long entry = freeSlot(state, word);
        Raw.putLong(entry + WORD, word);
        if (wide != null) {
            WideOrder.copy(value, entry + VALUE);
        }
        Raw.putInt(state + SIZE, size(state) + 1);
        return entry;
    }

    private long freeSlot(long state, long word) {
        long start = start(state);
        int mask = Raw.getInt(state + SLOTS) - 1;
        int slot = home(word, start) & mask;
        while (Raw.getLong(start + (long) entryBytes * slot) != 0) {
            slot = (slot + 1) & mask;
        }
        return start + (long) entryBytes * slot;
    }

    private void grow(long state, int slots, StateMemory memory) {
        if (slots == MOST_SLOTS) {
            throw new GatunException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "an aggregate cannot count over 800 million different values of one group");
        }
        long old = start(state);
        long oldEnd = end(state);
        int more = Math.max(FIRST_SLOTS, 2 * slots);
        Raw.putLong(state, memory.allocate((long) entryBytes * more));
        Raw.putInt(state + SLOTS, more);
        for (long entry = start(state), end = end(state); entry != end; entry += entryBytes) {
            Raw.putLong(entry, 0);
        }
        for (long entry = old; entry != oldEnd; entry += entryBytes) {
            if (Raw.getLong(entry) != 0) {
                long slot = freeSlot(state, Raw.getLong(entry + WORD));
                for (int at = 0; at != entryBytes; at += 8) {
                    Raw.putLong(slot + at, Raw.getLong(entry + at));
                }
            }
        }
    }

    /** Salted by the table's address: filled in the order of another with the same hash, it would take quadratic time. */
    private static int home(long word, long table) {
        return (int) Hashing.finish(Hashing.mix(table, word));
    }
}

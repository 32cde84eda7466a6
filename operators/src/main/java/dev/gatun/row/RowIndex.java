package dev.gatun.row;

import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import org.jspecify.annotations.Nullable;

/**
 * A hash table from packed keys to rows kept elsewhere: linear probing, at most half full. A slot holds a row's
 * 48-bit address under 16 bits of its hash, the <em>salt</em>, so that a probe seldom reads a row that differs.
 */
public final class RowIndex implements AutoCloseable {
    private static final long ADDRESS = (1L << 48) - 1;

    /** Beyond this the slots and their rows no longer fit a core's own cache. */
    private static final long CACHED_SLOTS = 1 << 15;

    private final KeyLayout keys;
    private final MemoryPool pool;
    private @Nullable Buffer buffer;
    private long slots;
    private long mask = -1;
    private long size;

    /** Keeps the loads of {@link #prefetch} from being optimised away. */
    @SuppressWarnings("unused")
    private long touched;

    public RowIndex(KeyLayout keys, MemoryPool pool) {
        this.keys = keys;
        this.pool = pool;
    }

    public long size() {
        return size;
    }

    /** Makes room for {@code more} rows. Slots found before are void. */
    public void reserve(long more) {
        // While it costs no cache misses, a sparser table saves the mispredicted branches of collisions.
        long needed = Math.max(2 * (size + more), Math.min(8 * (size + more), CACHED_SLOTS));
        if (needed > mask + 1) {
            resize(Long.highestOneBit(2 * needed - 1));
        }
    }

    /** Forgets every row, and makes room for {@code rows} new ones in as few slots as will do. */
    public void reset(long rows) {
        close();
        reserve(rows);
    }

    /**
     * Loads what probing {@code count} keys will. Java has no prefetch instruction, but these loads wait for no
     * branch and for no other key, so their cache misses overlap.
     */
    public void prefetch(long firstKey, long stride, int count) {
        if (mask < CACHED_SLOTS) {
            return;
        }
        long sum = 0;
        for (int i = 0; i < count; i++) {
            long row = Raw.getLong(home(Raw.getLong(firstKey + stride * i))) & ADDRESS;
            long isEmpty = (row - 1) >> 63;
            sum += Raw.getLong(row | (firstKey & isEmpty));
        }
        touched = sum;
    }

    /** The row with this key, or else the complement of the free slot to {@link #put} it in, which is negative. */
    public long find(long key) {
        long header = Raw.getLong(key);
        long salt = salt(header);
        for (long index = header >>> 16; ; index++) {
            long slot = slots + 8 * (index & mask);
            long entry = Raw.getLong(slot);
            if (entry == 0) {
                return ~slot;
            }
            long row = entry ^ salt;
            if (row >>> 48 == 0 && Raw.getLong(row) == header && keys.equalAfterHeader(row, key)) {
                return row;
            }
        }
    }

    /** @param absent what {@link #find} has just returned for this row's key */
    public void put(long absent, long row) {
        Raw.putLong(~absent, row | salt(Raw.getLong(row)));
        size++;
    }

    @Override
    public void close() {
        if (buffer != null) {
            buffer.release();
        }
        buffer = null;
        mask = -1;
        size = 0;
    }

    /** The bits below the partition's, which the rows of one partition do not share. */
    private static long salt(long header) {
        return (header << 8) & ~ADDRESS;
    }

    private long home(long header) {
        return slots + 8 * ((header >>> 16) & mask);
    }

    private void resize(long capacity) {
        Buffer old = buffer;
        buffer = pool.allocate(8 * capacity).fill(0);
        slots = buffer.address();
        mask = capacity - 1;
        if (old == null) {
            return;
        }
        for (long at = 0; at < old.size(); at += 8) {
            long entry = Raw.getLong(old.address() + at);
            if (entry != 0) {
                long index = Raw.getLong(entry & ADDRESS) >>> 16;
                while (Raw.getLong(slots + 8 * (index & mask)) != 0) {
                    index++;
                }
                Raw.putLong(slots + 8 * (index & mask), entry);
            }
        }
        old.release();
    }
}

package dev.gatun.parquet.write;

import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
/** Numbers the different values of 4 or 8 bytes from 0, by their bits. */
final class NumberDictionary implements AutoCloseable {
    private static final long GOLDEN_RATIO = 0x9E37_79B9_7F4A_7C15L;
    private static final int FIRST_SLOTS = 64;
    private static final int SLOTS_PER_ENTRY = 4;
    private static final int EMPTY = -1;

    private final int width;
    private final Bytes entries;
    /** Ints, each a code or empty. */
    private final Bytes slots;

    private int slotCount;
    private int size;

    NumberDictionary(int width, MemoryPool pool) {
        this.width = width;
        this.entries = new Bytes(pool);
        this.slots = new Bytes(pool);
    }

    int size() {
        return size;
    }

    /** The address of the values, in the order of their codes. */
    long entries() {
        return entries.address();
    }

    /** Writes an int code for each value, unless that takes too many entries. */
    boolean encode(long values, int count, long codes) {
        for (int done = 0; done < count; ) {
            if (size == PageValues.MOST_ENTRIES) {
                return false;
            }
            if (size == slotCount / SLOTS_PER_ENTRY) {
                grow();
            }
            done += encodeWhileRoom(values + (long) width * done, count - done, codes + 4L * done);
        }
        return true;
    }

    private int encodeWhileRoom(long values, int count, long codes) {
        long known = entries.address();
        long table = slots.address();
        int mask = slotCount - 1;
        int shift = Long.numberOfLeadingZeros(mask);
        boolean wide = width == Long.BYTES;
        for (int i = 0; i < count; i++) {
            long value = read(values, i, wide);
            int slot = (int) ((value * GOLDEN_RATIO) >>> shift);
            int code = Raw.getInt(table + 4L * slot);
            while (code != EMPTY && read(known, code, wide) != value) {
                slot = (slot + 1) & mask;
                code = Raw.getInt(table + 4L * slot);
            }
            if (code == EMPTY) {
                if (size == slotCount / SLOTS_PER_ENTRY) {
                    return i;
                }
                code = size++;
                Raw.putInt(table + 4L * slot, code);
                // Of an int, the upper half lands on the next entry's place or in the padding.
                Raw.putLong(known + (long) width * code, value);
            }
            Raw.putInt(codes + 4L * i, code);
        }
        return count;
    }

    private void grow() {
        slotCount = Math.max(FIRST_SLOTS, 4 * slotCount);
        entries.extend((long) width * (slotCount / SLOTS_PER_ENTRY - size));
        slots.close();
        long table = slots.extend(4L * slotCount);
        Raw.fill(table, slots.size(), (byte) EMPTY);
        int mask = slotCount - 1;
        for (int code = 0; code < size; code++) {
            long value = read(entries.address(), code, width == Long.BYTES);
            int slot = (int) ((value * GOLDEN_RATIO) >>> Long.numberOfLeadingZeros(mask));
            while (Raw.getInt(table + 4L * slot) != EMPTY) {
                slot = (slot + 1) & mask;
            }
            Raw.putInt(table + 4L * slot, code);
        }
    }

    private static long read(long values, int index, boolean wide) {
        return wide ? Raw.getLong(values + 8L * index) : Raw.getInt(values + 4L * index);
    }

    @Override
    public void close() {
        entries.close();
        slots.close();
    }
}

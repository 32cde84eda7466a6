package dev.gatun.parquet.write;

import dev.gatun.column.Layout;
import dev.gatun.kernel.Kernels;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;

/**
 * Numbers the different values of 4 or 8 bytes from 0, by their bits. While they are integers that lie close together,
 * a value's lowest bits are a slot of its own. Otherwise they are hashed.
 */
final class NumberDictionary implements AutoCloseable {
    private static final long GOLDEN_RATIO = 0x9E37_79B9_7F4A_7C15L;
    private static final int FEWEST_SLOTS = 64;
    private static final int SLOTS_PER_ENTRY = 4;
    private static final int EMPTY = -1;

    private final int width;
    private final Bytes entries;
    /** Ints, each a code or empty. */
    private final Bytes slots;

    private boolean direct;
    private long least = Long.MAX_VALUE;
    private long greatest = Long.MIN_VALUE;
    private int slotCount;
    private int size;

    NumberDictionary(Layout layout, MemoryPool pool) {
        this.width = layout.width();
        this.direct = layout != Layout.F32 && layout != Layout.F64;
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
        if (direct) {
            fitRange(values, count);
        }
        if (direct) {
            encodeDirectly(values, count, codes);
            return true;
        }
        for (int done = 0; done < count; ) {
            if (size >= PageValues.MOST_ENTRIES) {
                return false;
            }
            if (size >= slotCount / SLOTS_PER_ENTRY) {
                // Room for a good part of a page at once spares most of the rebuilding.
                rebuild(Math.min(
                        SLOTS_PER_ENTRY * PageValues.MOST_ENTRIES, Math.max(count, 2 * SLOTS_PER_ENTRY * size)));
            }
            done += encodeWhileRoom(values + (long) width * done, count - done, codes + 4L * done);
        }
        return true;
    }

    private void fitRange(long values, int count) {
        least = Math.min(least, Kernels.min(width, values, count));
        greatest = Math.max(greatest, Kernels.max(width, values, count));
        long span = greatest - least;
        if (span >= 0 && span < slotCount) {
            return;
        }
        direct = span >= 0 && span < Math.min(PageValues.MOST_ENTRIES, (long) SLOTS_PER_ENTRY * count);
        if (direct) {
            rebuild((int) span + 1);
        } else {
            slotCount = 0;
        }
    }

    private void encodeDirectly(long values, int count, long codes) {
        long table = slots.address();
        long mask = slotCount - 1L;
        long stride = width;
        for (int i = 0; i < count; i++) {
            long slot = table + 4 * (Raw.getInt(values + stride * i) & mask);
            int code = Raw.getInt(slot);
            Raw.putInt(codes + 4L * i, code == EMPTY ? add(read(values, i, width == Long.BYTES), slot) : code);
        }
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
                code = add(value, table + 4L * slot);
            }
            Raw.putInt(codes + 4L * i, code);
        }
        return count;
    }

    private int add(long value, long slot) {
        Raw.putInt(slot, size);
        // Of an int, the upper half lands on the next entry's place or in the padding.
        Raw.putLong(entries.address() + (long) width * size, value);
        return size++;
    }

    private void rebuild(int wantedSlots) {
        slotCount = Math.max(FEWEST_SLOTS, 1 << BitPacking.width(wantedSlots - 1));
        entries.truncate((long) width * size);
        entries.reserve((long) width * ((direct ? slotCount : slotCount / SLOTS_PER_ENTRY) - size));
        slots.close();
        long table = slots.extend(4L * slotCount);
        Raw.fill(table, slots.size(), (byte) EMPTY);
        int mask = slotCount - 1;
        for (int code = 0; code < size; code++) {
            long value = read(entries.address(), code, width == Long.BYTES);
            int slot = (int) (direct ? value & mask : (value * GOLDEN_RATIO) >>> Long.numberOfLeadingZeros(mask));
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

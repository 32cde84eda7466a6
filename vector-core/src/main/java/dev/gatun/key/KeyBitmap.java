package dev.gatun.key;

import dev.gatun.column.Bits;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Ranges;
import dev.gatun.column.Selection;
import dev.gatun.kernel.Kernels;
import dev.gatun.kernel.Membership;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;

/** An exact set of integers in a narrow range: one bit for each. Threads may add keys that lie in different words. */
public final class KeyBitmap implements KeySet {
    private final long least;
    private final long lastOffset;
    private final long words;
    private final boolean holdsInts;

    /** @param memory must outlive the set */
    public KeyBitmap(long least, long greatest, Scratch memory) {
        this.least = least;
        this.lastOffset = greatest - least;
        this.words = memory.allocate(Bits.bytes(lastOffset + 1 + Membership.CLEAR_TAIL_BITS))
                .fill(0)
                .address();
        this.holdsInts = least == (int) least && greatest == (int) greatest && lastOffset <= Membership.LAST_BIT;
    }

    /** Whether a bitmap takes no more room than a hash table of {@code count} keys, or next to none. */
    public static boolean suits(long least, long greatest, long count) {
        return Long.compareUnsigned(greatest - least, Math.min((1 << 18) + 256 * count, 1L << 36)) < 0;
    }

    /** The address of the bits, the first of which stands for the least key. */
    public long words() {
        return words;
    }

    @Override
    public void add(long key) {
        long offset = key - least;
        long word = words + 8 * (offset >>> 6);
        Raw.putLong(word, Raw.getLong(word) | 1L << offset);
    }

    @Override
    public Selection keep(FlatColumn keys, Selection rows, Scratch scratch) {
        boolean wide = IntegerKeys.isWide(keys);
        if (holdsInts && !rows.isSparse()) {
            return wide ? keepLongs(keys, rows, scratch) : keepInts(keys.address(), rows, scratch);
        }
        long kept = scratch.allocate(4L * rows.count()).address();
        int count = keep(wide, keys.address(), rows.rowsUnlessAll(), rows.count(), kept);
        return Selection.ofRows(kept, count, rows.size(), scratch);
    }

    /** Within the set's range, a long's lower half stands for it. */
    private Selection keepLongs(FlatColumn keys, Selection rows, Scratch scratch) {
        long ints = scratch.allocate(4L * rows.size()).address();
        Kernels.mover(Long.BYTES).toInts(keys.address(), rows.size(), -1, ints);
        return keepInts(ints, rows, scratch).and(Ranges.test(keys, least, least + lastOffset, scratch), scratch);
    }

    private Selection keepInts(long keys, Selection rows, Scratch scratch) {
        return rows.and(Membership.test(keys, rows.size(), (int) least, (int) lastOffset, words, scratch), scratch);
    }

    private int keep(boolean wide, long keys, long rows, int count, long kept) {
        long first = least;
        long last = lastOffset;
        long bits = words;
        long found = 0;
        for (int i = 0; i < count; i++) {
            int row = Selection.rowOrIndex(rows, i);
            long offset = IntegerKeys.get(wide, keys, row) - first;
            long inside = ~(offset | (last - offset)) >> 63;
            Raw.putInt(kept + 4 * found, row);
            found += Raw.getLong(bits + 8 * ((offset & inside) >>> 6)) >>> offset & inside & 1;
        }
        return (int) found;
    }
}

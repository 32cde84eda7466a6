package dev.gatun.key;

import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;

/**
 * A Bloom filter that keeps each key's three bits in one word, so that a test is one load (Lang et al.,
 * Performance-Optimal Filtering, VLDB 2019). About one absent key in a hundred passes, or fewer.
 */
public final class BloomFilter implements KeySet {
    private static final int KEYS_PER_WORD = 4;
    private static final int LEAST_WORDS = 1 << 9;

    private final long words;
    private final int shift;

    /** @param memory must outlive the filter */
    public BloomFilter(long expectedKeys, Scratch memory) {
        long count = Long.highestOneBit(2 * Math.max(LEAST_WORDS, expectedKeys / KEYS_PER_WORD) - 1);
        this.words = memory.allocate(8 * count).fill(0).address();
        this.shift = Long.numberOfLeadingZeros(count - 1);
    }

    @Override
    public void add(long key) {
        long hash = Hashing.ofInteger(key);
        long word = words + 8 * (hash >>> shift);
        Raw.putLong(word, Raw.getLong(word) | 1L << hash | 1L << (hash >>> 6) | 1L << (hash >>> 12));
    }

    @Override
    public Selection keep(FlatColumn keys, Selection rows, Scratch scratch) {
        long kept = scratch.allocate(4L * rows.count()).address();
        int count = keep(IntegerKeys.isWide(keys), keys.address(), rows.rowsUnlessAll(), rows.count(), kept);
        return Selection.ofRows(kept, count, rows.size(), scratch);
    }

    private int keep(boolean wide, long keys, long rows, int count, long kept) {
        long bits = words;
        int wordShift = shift;
        long found = 0;
        for (int i = 0; i < count; i++) {
            int row = Selection.rowOrIndex(rows, i);
            long hash = Hashing.ofInteger(IntegerKeys.get(wide, keys, row));
            long word = Raw.getLong(bits + 8 * (hash >>> wordShift));
            Raw.putInt(kept + 4 * found, row);
            found += word >>> hash & word >>> (hash >>> 6) & word >>> (hash >>> 12) & 1;
        }
        return (int) found;
    }
}

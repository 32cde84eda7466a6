package dev.gatun.join.index;

import dev.gatun.column.Bits;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.key.IntegerKeys;
import dev.gatun.key.KeyBitmap;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;

/**
 * A direct array for codes in a narrow range, with the gaps left out: a bitmap says which codes occur, and the number
 * of bits before a code's is its place (the concise array table of Barber et al., VLDB 2014).
 */
final class DenseIndex extends PartitionedIndex {
    private final long least;
    private final long lastOffset;
    private final int shift;
    private final KeyBitmap present;

    /** For each word of the bitmap that is not zero, the place of its first code, as an int. */
    private final long places;

    private final long matches;

    DenseIndex(KeyBounds bounds, BuildRows build, Scratch building, Scratch memory) {
        super(build, building, memory);
        least = bounds.least();
        lastOffset = bounds.greatest() - least;
        int bits = Long.SIZE - Long.numberOfLeadingZeros(lastOffset);
        shift = Math.max(6, bits - Integer.numberOfTrailingZeros(partitions));
        present = new KeyBitmap(least, bounds.greatest(), memory);
        places = memory.allocate(Bits.bytes(lastOffset + 1) / 2).address();
        matches = memory.allocate(8L * build.size()).address();
    }

    KeyBitmap present() {
        return present;
    }

    @Override
    public String method() {
        return "a direct array";
    }

    @Override
    int partition(long code) {
        return (int) ((code - least) >>> shift);
    }

    @Override
    int claim(int partition, int first, long codes, int count) {
        for (int i = 0; i < count; i++) {
            present.add(Raw.getLong(codes + 8L * i));
        }
        long words = present.words();
        long end = Math.min((partition + 1L) << (shift - 6), (lastOffset >>> 6) + 1);
        int place = first;
        for (long word = (long) partition << (shift - 6); word < end; word++) {
            Raw.putInt(places + 4 * word, place);
            place += Long.bitCount(Raw.getLong(words + 8 * word));
        }
        Raw.fill(matches + 8L * first, 8L * (place - first), (byte) 0);
        for (int i = 0; i < count; i++) {
            long offset = Raw.getLong(codes + 8L * i) - least;
            Raw.putLong(codes + 8L * i, matches + 8 * place(places, offset, Raw.getLong(words + 8 * (offset >>> 6))));
        }
        return place - first;
    }

    @Override
    public Matches find(FlatColumn codes, Selection rows, Scratch scratch) {
        Matches found = Matches.allocate(rows.count(), list, scratch);
        long count = locate(IntegerKeys.isWide(codes), codes.address(), rows.rowsUnlessAll(), rows.count(), found);
        fetch(found.matches(), (int) count);
        return found.withCount(count);
    }

    private long locate(boolean wide, long codes, long rows, int count, Matches out) {
        long first = least;
        long last = lastOffset;
        long words = present.words();
        long firstPlaces = places;
        long outRows = out.rows();
        long outPlaces = out.matches();
        long found = 0;
        for (int i = 0; i < count; i++) {
            int row = Selection.rowOrIndex(rows, i);
            long offset = IntegerKeys.get(wide, codes, row) - first;
            long inside = ~(offset | (last - offset)) >> 63;
            offset &= inside;
            long word = Raw.getLong(words + 8 * (offset >>> 6));
            Raw.putInt(outRows + 4 * found, row);
            Raw.putLong(outPlaces + 8 * found, place(firstPlaces, offset, word));
            found += word >>> offset & inside & 1;
        }
        return found;
    }

    private void fetch(long found, int count) {
        long table = matches;
        for (int i = 0; i < count; i++) {
            Raw.putLong(found + 8L * i, Raw.getLong(table + 8 * Raw.getLong(found + 8L * i)));
        }
    }

    private static long place(long places, long offset, long word) {
        return (long) Raw.getInt(places + 4 * (offset >>> 6)) + Long.bitCount(word & ((1L << offset) - 1));
    }
}

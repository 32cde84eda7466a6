package dev.gatun.sort;

import dev.gatun.column.Bits;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.kernel.Kernels;
import dev.gatun.key.SortKey;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import java.util.ArrayDeque;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One sort of a batch's rows. Each row is an <em>entry</em>, a long with the row's number in its low bits and an
 * abbreviation of its keys above them. The abbreviation holds only what differs among the rows being sorted, so a
 * shared prefix or a constant key takes no room, and several narrow keys fit at once. A group of rows whose
 * abbreviations tie is abbreviated again, from where the last one stopped.
 */
final class AbbreviatedRows {
    /** Entries are not negative. */
    private static final int ENTRY_BITS = 63;
    /** With this many more bits than it takes to number the rows, ties are too few to repay reading on. */
    private static final int AMPLE_BITS = 12;

    private static final int COMPARED_ROWS = 4;
    private static final int ROWS_BETWEEN_CHECKS = 1 << 16;

    /** The entries from {@code start} up to {@code end}, whose rows agree up to a depth in a key. */
    private record Group(int start, int end, int key, int depth) {}

    private record Key(SortKey order, FlatColumn column, KeyWords words) {}

    private final List<SortKey> orders;
    private final IntFunction<FlatColumn> columns;
    private final @Nullable Key[] keys;
    private final int size;
    private final int rowBits;
    private final long rowMask;
    private final long entries;
    private final long words;
    private final Scratch scratch;
    // A stack of its own, since keys with ever longer common prefixes nest as deep as they are many.
    private final ArrayDeque<Group> pending = new ArrayDeque<>();

    /** Room for rows without nulls, once a key has some. */
    private long standIns;

    /** Where the abbreviation being made has got to in the keys. */
    private int key;

    private int depth;
    /** The lowest bit of the entries that it has filled. */
    private int bottom;

    /** @param columns gives a key's column, as {@link KeyWords#of} takes it */
    AbbreviatedRows(List<SortKey> orders, IntFunction<FlatColumn> columns, Selection selection, Scratch scratch) {
        this.orders = orders;
        this.columns = columns;
        this.keys = new Key[orders.size()];
        this.size = selection.count();
        this.rowBits = RadixSort.bitLength(Math.max(0, selection.size() - 1));
        this.rowMask = ~(-1L << rowBits);
        this.entries = scratch.allocate(8L * size).address();
        this.words = scratch.allocate(8L * size).address();
        this.scratch = scratch;
        number(selection.rowsUnlessAll(), size, entries);
    }

    /** Returns the address of the first {@code wanted} rows' int numbers. */
    long sort(RadixSort radix, int wanted, Run run) {
        schedule(0, size, 0, 0);
        long work = 0;
        for (Group group = pending.poll(); group != null; group = pending.poll()) {
            long first = entries + 8L * group.start();
            int count = group.end() - group.start();
            key = group.key();
            depth = group.depth();
            abbreviate(first, count);
            if (bottom < ENTRY_BITS) {
                if (wanted - group.start() < count / 2) {
                    count = radix.keepLeast(first, count, wanted - group.start(), ENTRY_BITS, bottom);
                }
                radix.sort(first, words, count, ENTRY_BITS, bottom);
            }
            if (key < keys.length) {
                scheduleTies(group.start(), group.start() + count, wanted);
            }
            work += group.end() - group.start();
            if (work > ROWS_BETWEEN_CHECKS) {
                run.checkAlive();
                work = 0;
            }
        }
        Kernels.mover(Long.BYTES).toInts(entries, wanted, (int) rowMask, words);
        return words;
    }

    private static void number(long rows, int count, long entries) {
        for (int i = 0; i < count; i++) {
            Raw.putLong(entries + 8L * i, Selection.rowOrIndex(rows, i));
        }
    }

    private void abbreviate(long first, int count) {
        bottom = ENTRY_BITS;
        // There is always room for a null's bit and one more.
        int ample = Math.max(rowBits + 1, ENTRY_BITS - RadixSort.bitLength(count) - AMPLE_BITS);
        while (key < keys.length && bottom > ample) {
            Key current = key(key);
            long rows = placeNulls(current, first, count);
            depth = rows == 0 ? depth : current.words().skipShared(rows, count, depth);
            int next = rows == 0 ? KeyWords.END : current.words().read(rows, count, depth, words);
            // A word that was cut short is read again for the rows that tie, among which it is narrower.
            if (rows == 0 || append(first, count, current.order().descending())) {
                key += next == KeyWords.END ? 1 : 0;
                depth = next == KeyWords.END ? 0 : next;
            }
        }
    }

    /** Adds the words' top bits to the abbreviations, and returns whether they all had room. */
    private boolean append(long first, int count, boolean descending) {
        WordRange range = WordRange.of(words, count).squeeze(words, count);
        int dropped = Math.max(0, range.bits() - (bottom - rowBits));
        if (range.bits() > 0) {
            long kept = (-1L << bottom) | rowMask;
            bottom -= range.bits() - dropped;
            long invert = descending ? -1 : 0;
            pack(first, count, kept, invert, descending ? ~range.greatest() : range.least(), dropped);
        }
        return dropped == 0;
    }

    private void pack(long first, int count, long kept, long invert, long least, int dropped) {
        for (int i = 0; i < count; i++) {
            long field = ((Raw.getLong(words + 8L * i) ^ invert) - least) >>> dropped;
            Raw.putLong(first + 8L * i, (Raw.getLong(first + 8L * i) & kept) | (field << bottom));
        }
    }

    /**
     * Adds a bit to the abbreviations if some rows are null and others not. Returns the rows to read, with one that has
     * a value standing in for every null, or 0 if all are null.
     */
    private long placeNulls(Key current, long first, int count) {
        if (current.column().validity() == null) {
            return first;
        }
        long validity = current.column().validity().address();
        boolean firstHasValue = Bits.get(validity, row(first));
        for (long entry = first, end = first + 8L * count; entry != end; entry += 8) {
            if (Bits.get(validity, row(entry)) != firstHasValue) {
                standIns = standIns == 0 ? scratch.allocate(8L * size).address() : standIns;
                markNulls(
                        validity,
                        first,
                        count,
                        row(firstHasValue ? first : entry),
                        current.order().nullsFirst() ? 0 : 1);
                return standIns;
            }
        }
        return firstHasValue ? first : 0;
    }

    private void markNulls(long validity, long first, int count, long standIn, long invert) {
        long kept = (-1L << bottom--) | rowMask;
        for (int i = 0; i < count; i++) {
            long entry = Raw.getLong(first + 8L * i);
            long hasValue = Bits.bit(validity, entry & rowMask);
            Raw.putLong(first + 8L * i, (entry & kept) | ((hasValue ^ invert) << bottom));
            Raw.putLong(standIns + 8L * i, standIn ^ ((standIn ^ entry) & -hasValue));
        }
    }

    private void scheduleTies(int start, int end, int wanted) {
        int last = Math.min(end - 1, wanted);
        for (int first = nextTie(start, last); first < last; ) {
            long entry = Raw.getLong(entries + 8L * first);
            int after = first + 2;
            while (after != end && (Raw.getLong(entries + 8L * after) ^ entry) <= rowMask) {
                after++;
            }
            schedule(first, after, key, depth);
            first = nextTie(after, last);
        }
    }

    /** The first entry from {@code start} that ties with the one after it, or at least {@code end}. */
    private int nextTie(int start, int end) {
        int at = start;
        while (at < end && (Raw.getLong(entries + 8L * at) ^ Raw.getLong(entries + 8L * at + 8)) > rowMask) {
            at++;
        }
        return at;
    }

    private void schedule(int start, int end, int fromKey, int fromDepth) {
        if (end - start > COMPARED_ROWS) {
            pending.push(new Group(start, end, fromKey, fromDepth));
            return;
        }
        long first = entries + 8L * start;
        for (long next = first + 8; next < entries + 8L * end; next += 8) {
            long entry = Raw.getLong(next);
            long hole = next;
            for (; hole != first && compare(row(hole - 8), (int) (entry & rowMask), fromKey) > 0; hole -= 8) {
                Raw.putLong(hole, Raw.getLong(hole - 8));
            }
            Raw.putLong(hole, entry);
        }
    }

    private int compare(int left, int right, int fromKey) {
        int order = 0;
        for (int index = fromKey; order == 0 && index != keys.length; index++) {
            Key next = key(index);
            order = KeyOrder.compare(next.order(), next.column(), left, next.column(), right);
        }
        return order;
    }

    private int row(long entry) {
        return (int) (Raw.getLong(entry) & rowMask);
    }

    private Key key(int index) {
        Key known = keys[index];
        if (known == null) {
            FlatColumn column = columns.apply(index);
            known = new Key(orders.get(index), column, KeyWords.of(column, rowMask));
            keys[index] = known;
        }
        return known;
    }
}

package dev.gatun.search;

import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Selection;
import dev.gatun.key.Normal;
import dev.gatun.key.SortKey;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.sort.KeyOrder;
import org.jspecify.annotations.Nullable;

/**
 * One column of {@link SortedKeys}. It has an <em>entry</em> for each run of rows that agree in this column and those
 * before it, and a search tree over the entries that belong to each entry of the level before.
 */
final class KeyLevel {
    private static final SortKey ASCENDING = new SortKey(0, false, false);

    private final int entries;
    /** Each entry's first row, and then the number of rows; 0 if every row is an entry. */
    private final long firstRows;
    /** Likewise the first entry that belongs to each of the level before. */
    private final long firstEntries;

    private final Abbreviations abbreviations;
    private final long tree;
    /** The entries' values, unless their abbreviations tell all. */
    private final @Nullable FlatColumn values;

    /**
     * @param sorted in lane form, with nulls last
     * @param memory must outlive this
     */
    KeyLevel(FlatColumn sorted, @Nullable KeyLevel parent, Scratch memory, Scratch passing) {
        int parents = parent == null ? 1 : parent.entries;
        this.firstEntries = memory.allocate(4L * parents + 4).address();
        Buffer firsts = passing.allocate(4L * sorted.size() + 4);
        int count = 0;
        for (int owner = 0, row = 0; owner < parents; owner++) {
            Raw.putInt(firstEntries + 4L * owner, count);
            int end = parent == null ? sorted.size() : parent.firstRow(owner + 1);
            count = findRuns(sorted, row, end, firsts.address(), count);
            row = end;
        }
        Raw.putInt(firstEntries + 4L * parents, count);
        Raw.putInt(firsts.address() + 4L * count, sorted.size());
        this.entries = count;
        this.firstRows =
                count == sorted.size() ? 0 : memory.allocate(4L * count + 4).address();
        if (firstRows != 0) {
            Raw.copy(firsts.address(), firstRows, 4L * count + 4);
        }

        boolean exact = Abbreviations.isScalar(sorted) && sorted.validity() == null;
        FlatColumn distinct = Flatten.take(sorted, firsts.address(), count, passing);
        if (!exact) {
            distinct.retain();
            memory.hold(distinct);
        }
        this.values = exact ? null : distinct;
        this.abbreviations = Abbreviations.of(distinct);
        long ascending = passing.allocate(8L * count).address();
        abbreviations.write(distinct, 0, count, ascending);
        this.tree = memory.allocate(Eytzinger.bytes(count)).address();
        for (int owner = 0; owner < parents; owner++) {
            Eytzinger.layOut(ascending, firstEntry(owner), firstEntry(owner + 1) - firstEntry(owner), tree);
        }
    }

    boolean endsInNull() {
        return entries > 0 && isNull(entries - 1);
    }

    boolean isNull(int entry) {
        return values != null && values.isNull(entry);
    }

    int firstRow(int entry) {
        return Selection.rowOrIndex(firstRows, entry);
    }

    int firstEntry(int parentEntry) {
        return Selection.row(firstEntries, parentEntry);
    }

    /** As {@link Eytzinger#search}, for some rows of a column in lane form. What a null gets means nothing. */
    long search(FlatColumn probes, long rows, int count, long trees, Scratch scratch) {
        long sought = scratch.allocate(8L * count).address();
        long found = scratch.allocate(8L * count).address();
        abbreviations.write(probes, rows, count, sought);
        Eytzinger.search(tree, trees, sought, count, found);
        for (int i = 0; values != null && i < count; i++) {
            long result = Raw.getLong(found + 8L * i);
            int row = Selection.rowOrIndex(rows, i);
            if (!Abbreviations.isExact(probes, Raw.getLong(sought + 8L * i))
                    && result % 2 == 1
                    && !probes.isNull(row)) {
                long place = Raw.getLong(trees + 8L * i);
                int base = (int) place;
                long settled = settle(values, base + (result >>> 1), base + (place >>> 32), probes, row);
                Raw.putLong(found + 8L * i, settled - 2L * base);
            }
        }
        return found;
    }

    /** Gallops over the entries whose abbreviations tie with the probe's, from the first of them. */
    private static long settle(FlatColumn values, long first, long end, FlatColumn probes, int row) {
        long low = first;
        long high = end;
        for (long step = 0; low < high; step = Math.min(2 * step + 1, end)) {
            long entry = Math.min(low + step, (low + high) >>> 1);
            int order = compare(values, (int) entry, probes, row);
            if (order == 0) {
                return 2 * entry + 1;
            }
            low = order < 0 ? entry + 1 : low;
            high = order < 0 ? high : entry;
        }
        return 2 * low;
    }

    private static int findRuns(FlatColumn sorted, int start, int end, long firsts, int known) {
        int count = known;
        for (int row = start; row < end; row++) {
            if (row == start || KeyOrder.compare(ASCENDING, sorted, row - 1, sorted, row) != 0) {
                Raw.putInt(firsts + 4L * count++, row);
            }
        }
        return count;
    }

    /** An integer probe may be in another lane than the keys. */
    private static int compare(FlatColumn values, int entry, FlatColumn probes, int row) {
        return Abbreviations.isScalar(values) && !values.isNull(entry)
                ? Long.compare(
                        Normal.read(values.layout(), values.address(), entry),
                        Normal.read(probes.layout(), probes.address(), row))
                : KeyOrder.compare(ASCENDING, values, entry, probes, row);
    }
}

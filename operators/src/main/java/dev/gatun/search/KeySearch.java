package dev.gatun.search;

import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.expression.Comparison;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import java.util.List;

/** Searches of {@link SortedKeys} that go on together. Each narrows a range of rows, by one key column after another. */
public final class KeySearch {
    /** Which rows a null probe keeps. */
    public enum OnNull {
        NONE,
        NULLS,
        ALL
    }

    private final List<KeyLevel> levels;
    private final long rows;
    private final int count;
    private final Scratch scratch;
    /** As {@link Eytzinger#search} takes them. */
    private final long trees;
    /** For each search two ints: the first entry that is left, and the one after the last. */
    private final long ranges;

    private int depth;

    KeySearch(List<KeyLevel> levels, Selection probes, Scratch scratch) {
        this.levels = levels;
        this.rows = probes.rowsUnlessAll();
        this.count = probes.count();
        this.scratch = scratch;
        this.trees = scratch.allocate(8L * count).address();
        this.ranges = scratch.allocate(8L * count).address();
        long all = (long) levels.getFirst().firstEntry(1) << 32;
        for (int i = 0; i < count; i++) {
            Raw.putLong(trees + 8L * i, all);
            Raw.putLong(ranges + 8L * i, all);
        }
    }

    /**
     * Keeps the rows whose present key compares so with the probe. Where there is no upper bound, nulls stay too.
     *
     * @param probes in lane form
     */
    public void narrow(Comparison comparison, FlatColumn probes, OnNull onNull) {
        long found = levels.get(depth).search(probes, rows, count, trees, scratch);
        boolean raises = comparison != Comparison.LESS && comparison != Comparison.LESS_OR_EQUAL;
        boolean lowers = comparison != Comparison.GREATER && comparison != Comparison.GREATER_OR_EQUAL;
        int pastEqualStart = comparison == Comparison.GREATER ? 1 : 0;
        int pastEqualEnd = comparison == Comparison.LESS ? 0 : 1;
        for (int i = 0; i < count; i++) {
            long range = ranges + 8L * i;
            if (probes.isNull(Selection.rowOrIndex(rows, i))) {
                narrowByNull(range, onNull);
                continue;
            }
            long result = Raw.getLong(found + 8L * i);
            int base = Raw.getInt(trees + 8L * i);
            if (raises) {
                Raw.putInt(range, Math.max(Raw.getInt(range), base + (int) ((result + pastEqualStart) >>> 1)));
            }
            if (lowers) {
                Raw.putInt(range + 4, Math.min(Raw.getInt(range + 4), base + (int) ((result + pastEqualEnd) >>> 1)));
            }
        }
    }

    /** Goes on to the next key column, after an equality on this one. */
    public void nextKey() {
        KeyLevel next = levels.get(++depth);
        for (int i = 0; i < count; i++) {
            int entry = Raw.getInt(ranges + 8L * i);
            long start = next.firstEntry(entry);
            long end = next.firstEntry(Math.max(entry, Raw.getInt(ranges + 8L * i + 4)));
            Raw.putLong(trees + 8L * i, (end - start) << 32 | start);
            Raw.putLong(ranges + 8L * i, end << 32 | start);
        }
    }

    /** The first position that is left to a search, which is numbered among the selected probes. */
    public int start(int search) {
        return levels.get(depth).firstRow(Raw.getInt(ranges + 8L * search));
    }

    /** The position after the last, and never less than {@link #start}. */
    public int end(int search) {
        long range = ranges + 8L * search;
        return levels.get(depth).firstRow(Math.max(Raw.getInt(range), Raw.getInt(range + 4)));
    }

    private void narrowByNull(long range, OnNull onNull) {
        int end = Raw.getInt(range + 4);
        if (onNull == OnNull.NULLS
                && Raw.getInt(range) < end
                && levels.get(depth).isNull(end - 1)) {
            Raw.putInt(range, end - 1);
        } else if (onNull != OnNull.ALL) {
            Raw.putInt(range + 4, 0);
        }
    }
}

package dev.gatun.search;

import dev.gatun.column.Batch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Selection;
import dev.gatun.key.SortKey;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.sort.RowSorter;
import java.util.ArrayList;
import java.util.List;

/** Rows in the order of some key columns, nulls last, and the trees that find them. Thread-safe once it is made. */
public final class SortedKeys {
    private final List<KeyLevel> levels = new ArrayList<>();
    private final long order;
    private final int size;

    /**
     * @param keys in lane form. They need not outlive this
     * @param order the address of {@code size} int row numbers, sorted by the keys
     * @param memory must outlive this
     */
    public SortedKeys(List<FlatColumn> keys, long order, int size, Scratch memory) {
        this.order = memory.allocate(4L * size).address();
        this.size = size;
        Raw.copy(order, this.order, 4L * size);
        for (FlatColumn key : keys) {
            try (Scratch passing = new Scratch(memory.pool())) {
                FlatColumn sorted = Flatten.take(key, order, size, passing);
                levels.add(new KeyLevel(sorted, levels.isEmpty() ? null : levels.getLast(), memory, passing));
            }
        }
    }

    /** Of the selected rows of columns in lane form. */
    public static SortedKeys of(List<FlatColumn> keys, Selection rows, Run run, Scratch memory) {
        return of(keys, List.of(), rows, run, memory);
    }

    /** @param tieBreakers order the rows whose keys are equal, and cannot be searched */
    public static SortedKeys of(
            List<FlatColumn> keys, List<TieBreaker> tieBreakers, Selection rows, Run run, Scratch memory) {
        List<FlatColumn> columns = new ArrayList<>(keys);
        List<SortKey> orders = new ArrayList<>();
        keys.forEach(_ -> orders.add(new SortKey(orders.size(), false, false)));
        for (TieBreaker tieBreaker : tieBreakers) {
            columns.add(tieBreaker.column);
            orders.add(new SortKey(orders.size(), false, tieBreaker.nullsFirst));
        }
        try (Scratch passing = new Scratch(memory.pool());
                RowSorter sorter = new RowSorter(orders, run)) {
            long order = sorter.sort(Batch.of(columns, rows, passing), rows.count(), passing);
            return new SortedKeys(keys, order, rows.count(), memory);
        }
    }

    public record TieBreaker(FlatColumn column, boolean nullsFirst) {}

    public int size() {
        return size;
    }

    /** The address of the rows' int numbers. A <em>position</em> is an index into them. */
    public long order() {
        return order;
    }

    /** How many runs of rows have the same first key. */
    public int groups() {
        return levels.getFirst().firstEntry(1);
    }

    /** A group's first position, or for the one after the last, the size. */
    public int groupStart(int group) {
        return levels.getFirst().firstRow(group);
    }

    /** Whether the last group's key is null. */
    public boolean hasNullGroup() {
        return levels.getFirst().endsInNull();
    }

    /** Starts a search for each of the selected rows of some probe columns. */
    public KeySearch search(Selection probes, Scratch scratch) {
        return new KeySearch(levels, probes, scratch);
    }
}

package dev.gatun.aggregate.holistic;

import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.ListColumn;
import dev.gatun.column.Selection;
import dev.gatun.kernel.Kernels;
import dev.gatun.key.SortKey;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.sort.RowSorter;
import dev.gatun.type.CollectionType;
import dev.gatun.type.PrimitiveType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;

/** The addresses of the items of some groups, one group's after another's, on their way to being lists. */
public record GroupLists(int groups, Buffer offsets, long items) {
    /** With room for as many items as {@code sizes} gives for each group, which are yet to be written. */
    public static GroupLists allocate(int groups, IntUnaryOperator sizes, Scratch scratch) {
        GroupLists lists = measure(groups, sizes, scratch);
        return new GroupLists(
                groups, lists.offsets, scratch.allocate(8L * lists.total()).address());
    }

    /** Without room for the items. */
    public static GroupLists measure(int groups, IntUnaryOperator sizes, Scratch scratch) {
        Buffer offsets = scratch.allocate(4L * groups + 4);
        int total = 0;
        Raw.putInt(offsets.address(), 0);
        for (int group = 0; group < groups; group++) {
            total = ListColumn.offset((long) total + sizes.applyAsInt(group));
            Raw.putInt(offsets.address() + 4L * group + 4, total);
        }
        return new GroupLists(groups, offsets, 0);
    }

    public int start(int group) {
        return Raw.getInt(offsets.address() + 4L * group);
    }

    public int size(int group) {
        return start(group + 1) - start(group);
    }

    public int total() {
        return start(groups);
    }

    public long item(int index) {
        return Raw.getLong(items + 8L * index);
    }

    /** Where a group's addresses lie. */
    public long itemsOf(int group) {
        return items + 8L * start(group);
    }

    /**
     * Each group's items in the order of {@code keys}. All groups are sorted at once, so small ones cost no set-up.
     *
     * @param columns gives a key's column, with a row for each item
     */
    public GroupLists sorted(List<SortKey> keys, IntFunction<Column> columns, Run run, Scratch scratch) {
        if (total() < 2) {
            return this;
        }
        List<SortKey> all = new ArrayList<>(List.of(new SortKey(0, false, false)));
        keys.forEach(key -> all.add(new SortKey(all.size(), key.descending(), key.nullsFirst())));
        Batch.Loader loader = (index, _, _) -> index == 0
                ? groupNumbers(scratch)
                : columns.apply(keys.get(index - 1).column());
        long sorted = scratch.allocate(8L * total()).address();
        try (RowSorter sorter = new RowSorter(all, run)) {
            long rows = sorter.sort(
                    new Batch(all.size(), Selection.all(total(), scratch), loader, scratch), total(), scratch);
            Kernels.mover(Long.BYTES).gather(items, rows, total(), sorted);
        }
        return new GroupLists(groups, offsets, sorted);
    }

    /** Lists of {@code elements}, which has a row for each item. A group without items gives null. */
    public ListColumn toColumn(CollectionType type, Column elements, Scratch scratch) {
        Buffer validity = Bits.filled(groups, true, scratch);
        for (int group = 0; group < groups; group++) {
            if (size(group) == 0) {
                Bits.set(validity.address(), group, false);
            }
        }
        return new ListColumn(type, groups, offsets, validity, elements);
    }

    private FlatColumn groupNumbers(Scratch scratch) {
        FlatColumn numbers = FlatColumn.allocate(PrimitiveType.INTEGER, total(), scratch);
        for (int group = 0; group < groups; group++) {
            for (long at = numbers.address(start(group)), end = numbers.address(start(group + 1)); at != end; at += 4) {
                Raw.putInt(at, group);
            }
        }
        return numbers;
    }
}

package dev.gatun.join.index;

import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.key.IntegerKeys;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;

/**
 * An index that is built without locks: each unit of rows is scattered by partition, and then each partition is
 * indexed by one thread, in its cache. Rows with one code end up side by side in a list, not on a chain.
 */
abstract class PartitionedIndex implements KeyIndex {
    private static final int ROWS_PER_PARTITION = 1 << 14;
    private static final int MOST_PARTITIONS = 1 << 10;

    final int partitions;
    final long list;

    private final long codes;
    private final long rows;

    /** For each unit, where each partition starts among the unit's scattered rows, and where the last ends. */
    private final int[][] starts;

    /** @param building must live until the index is built, and {@code memory} for as long as it is used */
    PartitionedIndex(BuildRows build, Scratch building, Scratch memory) {
        partitions = partitionsFor(build.size());
        list = memory.allocate(4L * build.size()).address();
        codes = building.allocate(8L * build.size()).address();
        rows = building.allocate(4L * build.size()).address();
        starts = new int[build.units()][partitions + 1];
    }

    static int partitionsFor(int rows) {
        return Integer.highestOneBit(Math.clamp(rows / ROWS_PER_PARTITION, 1, MOST_PARTITIONS));
    }

    abstract int partition(long code);

    /**
     * Replaces each of a partition's codes by the address of its match, a long whose high half is zero.
     *
     * @param first how many rows the partitions before this one have
     * @return how many different codes there are
     */
    abstract int claim(int partition, int first, long codes, int count);

    final void scatter(int unit, FlatColumn unitCodes, Scratch scratch) {
        Selection defined = Selection.all(unitCodes.size(), scratch).and(unitCodes.validity(), scratch);
        boolean wide = IntegerKeys.isWide(unitCodes);
        long values = unitCodes.address();
        long selected = defined.rowsUnlessAll();
        int count = defined.count();
        int[] ends = starts[unit];
        for (int i = 0; i < count; i++) {
            ends[partition(IntegerKeys.get(wide, values, Selection.rowOrIndex(selected, i)))]++;
        }
        for (int partition = 1; partition <= partitions; partition++) {
            ends[partition] += ends[partition - 1];
        }
        long first = BuildRows.firstRow(unit);
        // Backward, which keeps the rows' order and leaves each partition's end at its start.
        for (int i = count - 1; i >= 0; i--) {
            int row = Selection.rowOrIndex(selected, i);
            long code = IntegerKeys.get(wide, values, row);
            long place = first + --ends[partition(code)];
            Raw.putLong(codes + 8 * place, code);
            Raw.putInt(rows + 4 * place, (int) first + row);
        }
    }

    final void index(int partition, Scratch scratch) {
        int first = 0;
        int count = 0;
        for (int[] unit : starts) {
            first += unit[partition];
            count += unit[partition + 1] - unit[partition];
        }
        long cells = scratch.allocate(8L * count).address();
        long rowNumbers = scratch.allocate(4L * count).address();
        long done = 0;
        for (int unit = 0; unit < starts.length; unit++) {
            int from = BuildRows.firstRow(unit) + starts[unit][partition];
            int length = starts[unit][partition + 1] - starts[unit][partition];
            Raw.copy(codes + 8L * from, cells + 8 * done, 8L * length);
            Raw.copy(rows + 4L * from, rowNumbers + 4 * done, 4L * length);
            done += length;
        }
        if (claim(partition, first, cells, count) == count) {
            placeUnique(cells, rowNumbers, count);
        } else {
            place(cells, rowNumbers, count, first);
        }
    }

    private static void placeUnique(long cells, long rowNumbers, int count) {
        for (int i = 0; i < count; i++) {
            Raw.putLong(Raw.getLong(cells + 8L * i), Matches.ONE_ROW | Selection.row(rowNumbers, i));
        }
    }

    private void place(long cells, long rowNumbers, int count, int first) {
        for (int i = 0; i < count; i++) {
            long cell = Raw.getLong(cells + 8L * i);
            Raw.putLong(cell, (Raw.getLong(cell) & -Matches.ONE_ROW) + Matches.ONE_ROW);
        }
        long listEnd = first;
        for (int i = count - 1; i >= 0; i--) {
            long cell = Raw.getLong(cells + 8L * i);
            long match = Raw.getLong(cell);
            int row = Selection.row(rowNumbers, i);
            if (match == Matches.ONE_ROW) {
                Raw.putLong(cell, match | row);
                continue;
            }
            if ((int) match == 0) {
                listEnd += match >>> 32;
                match |= listEnd;
            }
            // Filled from its end, so the low half arrives at its start.
            match--;
            Raw.putLong(cell, match);
            Raw.putInt(list + 4L * (int) match, row);
        }
    }
}

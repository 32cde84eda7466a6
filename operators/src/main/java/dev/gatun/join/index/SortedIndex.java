package dev.gatun.join.index;

import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.key.IntegerKeys;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;

/**
 * A merge join. The right keys ascend, so they need no table: a cursor gallops along them as the left keys rise. It
 * starts afresh where a left key falls, so the left side's order decides only the speed.
 */
record SortedIndex(FlatColumn keys) implements KeyIndex {
    static boolean ascends(FlatColumn keys) {
        boolean wide = IntegerKeys.isWide(keys);
        long values = keys.address();
        for (int row = 1; row < keys.size(); row++) {
            if (IntegerKeys.get(wide, values, row) < IntegerKeys.get(wide, values, row - 1L)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public String method() {
        return "for a merge join";
    }

    @Override
    public Matches find(FlatColumn codes, Selection selection, Scratch scratch) {
        Matches out = Matches.allocate(selection.count(), 0, scratch);
        boolean wide = IntegerKeys.isWide(codes);
        long values = codes.address();
        long rows = selection.rows();
        long previous = 0;
        long start = 0;
        long end = 0;
        long found = 0;
        for (int i = 0; i < selection.count(); i++) {
            int row = Selection.row(rows, i);
            long code = IntegerKeys.get(wide, values, row);
            if (code != previous || i == 0) {
                start = firstNotBelow(code, code < previous ? 0 : end);
                end = code == Long.MAX_VALUE ? keys.size() : firstNotBelow(code + 1, start);
                previous = code;
            }
            Raw.putInt(out.rows() + 4 * found, row);
            Raw.putLong(out.matches() + 8 * found, (end - start) << 32 | start);
            found += (start - end) >>> 63;
        }
        return out.withCount(found);
    }

    private long firstNotBelow(long code, long from) {
        boolean wide = IntegerKeys.isWide(keys);
        long values = keys.address();
        long low = from;
        long high = from;
        for (long step = 1; high < keys.size() && IntegerKeys.get(wide, values, high) < code; step *= 2) {
            low = high + 1;
            high += step;
        }
        for (high = Math.min(high, keys.size()); low < high; ) {
            long middle = (low + high) >>> 1;
            if (IntegerKeys.get(wide, values, middle) < code) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}

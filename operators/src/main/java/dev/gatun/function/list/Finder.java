package dev.gatun.function.list;

import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.OpenLists;
import dev.gatun.column.Views;
import dev.gatun.function.nested.ElementSet;
import dev.gatun.key.Normal;
import dev.gatun.memory.Scratch;

/** Finds values in lists: by a scan, or through a set where a long list is searched for many. */
final class Finder {
    private static final int LONGEST_SCANNED = 12;

    private final FlatColumn keys;
    private final ElementSet set;
    private int start = -1;
    private int length;
    private long searches;

    Finder(FlatColumn keys, Scratch scratch) {
        this.keys = keys;
        this.set = new ElementSet(keys, scratch);
    }

    /** Turns to a row's list, which is about to be searched {@code times}. Rows may share one, as a constant. */
    void moveTo(OpenLists lists, int row, int times) {
        boolean same = lists.start(row) == start && lists.length(row) == length;
        searches = times + (same ? searches : 0);
        start = lists.start(row);
        length = lists.length(row);
    }

    /** The list's first element with the value of a row of {@code wanted}, even null, or {@link ElementSet#ABSENT}. */
    int find(FlatColumn wanted, int row) {
        boolean isNull = wanted.isNull(row);
        if (length > LONGEST_SCANNED && searches > LONGEST_SCANNED && !isNull) {
            set.fill(start, length);
            return set.find(wanted, row);
        }
        if (keys.layout().width() < Views.BYTES && !isNull) {
            return scan(Normal.read(keys.layout(), wanted.address(), row));
        }
        for (int element = start, end = start + length; element != end; element++) {
            if (keys.isNull(element) ? isNull : !isNull && ElementSet.equal(keys, element, wanted, row)) {
                return element;
            }
        }
        return ElementSet.ABSENT;
    }

    private int scan(long word) {
        Layout layout = keys.layout();
        long values = keys.address();
        for (int element = start, end = start + length; element != end; element++) {
            if (Normal.read(layout, values, element) == word && !keys.isNull(element)) {
                return element;
            }
        }
        return ElementSet.ABSENT;
    }
}

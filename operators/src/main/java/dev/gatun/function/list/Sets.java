package dev.gatun.function.list;

import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Nested;
import dev.gatun.column.OpenLists;
import dev.gatun.column.Selection;
import dev.gatun.column.StructColumn;
import dev.gatun.function.nested.ElementSet;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;

/** The functions that ask which elements are equal. Only {@link #position} finds a null. */
public final class Sets {
    private Sets() {}

    public static Column contains(Operands call) {
        return search(call, false);
    }

    public static Column position(Operands call) {
        return search(call, true);
    }

    private static Column search(Operands call, boolean forPosition) {
        OpenLists lists = call.lists(0);
        FlatColumn wanted = call.keys(call.columns().get(1), call.rows());
        Finder finder = new Finder(call.keys(lists), call.scratch());
        return call.scalars(call.defined(lists.validity(), forPosition ? null : wanted.validity()), (out, row) -> {
            finder.moveTo(lists, row, 1);
            int found = finder.find(wanted, row);
            if (!forPosition) {
                out.integer(found == ElementSet.ABSENT ? 0 : 1);
            } else if (found == ElementSet.ABSENT) {
                out.setNull();
            } else {
                out.integer(found - lists.start(row) + 1);
            }
        });
    }

    public static Column hasAny(Operands call) {
        OpenLists left = call.lists(0);
        OpenLists right = call.lists(1);
        // A list that rows share is the one to search, since its set is made once.
        return left.places() != 0 ? has(call, left, right, false) : has(call, right, left, false);
    }

    public static Column hasAll(Operands call) {
        return has(call, call.lists(0), call.lists(1), true);
    }

    private static Column has(Operands call, OpenLists searched, OpenLists wanted, boolean all) {
        Finder finder = new Finder(call.keys(searched), call.scratch());
        FlatColumn keys = call.keys(wanted);
        return call.scalars(call.defined(searched.validity(), wanted.validity()), (out, row) -> {
            finder.moveTo(searched, row, wanted.length(row));
            int element = wanted.start(row);
            int end = element + wanted.length(row);
            while (element < end
                    && (keys.isNull(element) || (finder.find(keys, element) != ElementSet.ABSENT) == all)) {
                element++;
            }
            out.integer((element == end) == all ? 1 : 0);
        });
    }

    /** The distinct elements of the first list that the second has. A null second list has none. */
    public static Column intersect(Operands call) {
        OpenLists lists = call.lists(0);
        OpenLists others = call.lists(1);
        FlatColumn keys = call.keys(lists);
        Finder finder = new Finder(call.keys(others), call.scratch());
        long takenBy =
                call.scratch().allocate(4L * others.child().size()).fill(-1).address();
        Picks picks = new Picks(call, lists.child());
        return picks.lists(call.defined(lists.validity()), row -> {
            if (others.isNull(row)) {
                return;
            }
            finder.moveTo(others, row, lists.length(row));
            for (int element = lists.start(row), end = element + lists.length(row); element < end; element++) {
                int found = keys.isNull(element) ? ElementSet.ABSENT : finder.find(keys, element);
                if (found != ElementSet.ABSENT && Raw.getInt(takenBy + 4L * found) != row) {
                    Raw.putInt(takenBy + 4L * found, row);
                    picks.add(element);
                }
            }
        });
    }

    /** The first of each value. */
    public static Column distinct(Operands call) {
        OpenLists lists = call.lists(0);
        FlatColumn keys = call.keys(lists);
        ElementSet set = new ElementSet(keys, call.scratch());
        Picks picks = new Picks(call, lists.child());
        return picks.lists(call.defined(lists.validity()), row -> {
            set.clear(lists.length(row));
            for (int element = lists.start(row), end = element + lists.length(row); element < end; element++) {
                if (!keys.isNull(element) && set.add(element) == element) {
                    picks.add(element);
                }
            }
        });
    }

    /** Of entries whose keys may repeat, each key's last, in the place of its first. */
    public static Column lastOfEachKey(Operands call) {
        OpenLists maps = call.lists(0);
        Scratch scratch = call.scratch();
        Selection defined = maps.elements(call.rows(), scratch);
        StructColumn entries = Nested.openStruct(maps.child(), defined, scratch);
        ElementSet set = new ElementSet(call.keys(entries.child(0), defined), scratch);
        long places = scratch.allocate(4L * entries.size()).address();
        Picks picks = new Picks(call, entries);
        return picks.lists(call.defined(maps.validity()), row -> {
            set.clear(maps.length(row));
            for (int entry = maps.start(row), end = entry + maps.length(row); entry < end; entry++) {
                int first = set.add(entry);
                if (first == entry) {
                    Raw.putInt(places + 4L * entry, picks.add(entry));
                } else {
                    picks.replace(Raw.getInt(places + 4L * first), entry);
                }
            }
        });
    }
}

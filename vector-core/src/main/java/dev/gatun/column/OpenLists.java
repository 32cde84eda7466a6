package dev.gatun.column;

import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import org.jspecify.annotations.Nullable;

/**
 * A column of lists, opened so that a list which many rows share, as a constant or a dictionary's entry, is there once.
 *
 * @param places for each defined row, its row of {@code lists} as an int; or 0 if that is its own number
 * @param validity of the column's own rows
 */
public record OpenLists(
        ListColumn lists, long places, @Nullable Buffer validity) {
    /** A dictionary with more entries for each row is not worth a pass over them all. */
    private static final int MOST_ENTRIES_PER_ROW = 8;

    public static OpenLists of(Column column, Selection rows, Scratch scratch) {
        if (column instanceof ConstantColumn) {
            return of(Nested.nullUnless(rows.bitmap(), column, scratch), rows, scratch);
        }
        if (!(column instanceof DictionaryColumn(FlatColumn stored, FlatColumn entries))
                || entries.size() > (long) MOST_ENTRIES_PER_ROW * column.size()) {
            ListColumn lists = Nested.openList(column, rows, scratch);
            return new OpenLists(lists, 0, lists.validity());
        }
        FlatColumn codes = Flatten.toLane(stored, rows, scratch);
        Selection coded = rows.and(codes.validity(), scratch);
        Buffer used = Bits.filled(entries.size(), false, scratch);
        Buffer validity = Bits.filled(column.size(), false, scratch);
        long numbers = coded.rows();
        for (int i = 0; i < coded.count(); i++) {
            int row = Selection.row(numbers, i);
            int entry = Raw.getInt(codes.address(row));
            Bits.put(used.address(), entry, 1);
            Bits.set(validity.address(), row, !entries.isNull(entry));
        }
        ListColumn lists = Nested.openList(entries, Selection.of(used, entries.size(), scratch), scratch);
        return new OpenLists(lists, codes.address(), validity);
    }

    public boolean isNull(int row) {
        return validity != null && !Bits.get(validity.address(), row);
    }

    /** Where the elements of a row that is defined and not null begin in the child. */
    public int start(int row) {
        return lists.start(Selection.rowOrIndex(places, row));
    }

    public int length(int row) {
        return lists.length(Selection.rowOrIndex(places, row));
    }

    public Column child() {
        return lists.child();
    }

    /** The child's rows that belong to those of {@code rows} that are not null. */
    public Selection elements(Selection rows, Scratch scratch) {
        if (places == 0) {
            return lists.elements(rows, scratch);
        }
        Selection defined = rows.and(validity, scratch);
        Buffer used = Bits.filled(lists.size(), false, scratch);
        long numbers = defined.rows();
        for (int i = 0; i < defined.count(); i++) {
            Bits.put(used.address(), Selection.row(places, Selection.row(numbers, i)), 1);
        }
        return lists.elements(Selection.of(used, lists.size(), scratch), scratch);
    }

    /** For each row, the one of {@code child} whose number is its int, or null if it is not in {@code found}. */
    public static Column pick(Column child, long elements, Selection found, Scratch scratch) {
        if (found.isEmpty()) {
            return Flatten.nulls(child.type(), found.size(), scratch);
        }
        if (found.isAll()) {
            return Flatten.takeAny(child, elements, found.size(), scratch);
        }
        // The other rows repeat the element before, which is defined and costs no copy.
        int last = Selection.row(elements, Selection.row(found.rows(), 0));
        long present = found.bitmap().address();
        for (int row = 0; row < found.size(); row++) {
            last = Bits.get(present, row) ? Selection.row(elements, row) : last;
            Raw.putInt(elements + 4L * row, last);
        }
        Column taken = Flatten.takeAny(child, elements, found.size(), scratch);
        return Nested.nullUnless(found.bitmap(), taken, scratch);
    }
}

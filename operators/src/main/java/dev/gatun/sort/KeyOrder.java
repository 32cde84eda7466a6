package dev.gatun.sort;

import dev.gatun.column.Column;
import dev.gatun.column.DictionaryColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Nested;
import dev.gatun.key.Normal;
import dev.gatun.key.SortKey;
import dev.gatun.memory.Raw;
import dev.gatun.type.PrimitiveType;
import java.util.List;

/** Compares two rows where they are stored: for the few comparisons that do not repay an abbreviation. */
public final class KeyOrder {
    private KeyOrder() {}

    /** The columns are in lane form, or dictionaries whose codes are. */
    static int compare(List<SortKey> keys, List<Column> left, int leftRow, List<Column> right, int rightRow) {
        for (int index = 0; index < keys.size(); index++) {
            SortKey key = keys.get(index);
            Column leftColumn = left.get(key.column());
            Column rightColumn = right.get(key.column());
            int order = compare(
                    key,
                    values(leftColumn),
                    place(leftColumn, leftRow),
                    values(rightColumn),
                    place(rightColumn, rightRow));
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }

    /** A negative row is a null. */
    public static int compare(SortKey key, FlatColumn left, int leftRow, FlatColumn right, int rightRow) {
        boolean leftIsNull = leftRow < 0 || left.isNull(leftRow);
        boolean rightIsNull = rightRow < 0 || right.isNull(rightRow);
        if (leftIsNull || rightIsNull) {
            return Boolean.compare(leftIsNull != key.nullsFirst(), rightIsNull != key.nullsFirst());
        }
        int order = compareValues(left, leftRow, right, rightRow);
        return key.descending() ? -order : order;
    }

    private static int compareValues(FlatColumn left, int leftRow, FlatColumn right, int rightRow) {
        Layout layout = left.layout();
        if (layout == Layout.VIEW) {
            return Nested.compare(left.type(), left.address(leftRow), right.address(rightRow));
        } else if (layout != Layout.I128) {
            return Long.compare(
                    Normal.read(layout, left.address(), leftRow), Normal.read(layout, right.address(), rightRow));
        }
        return left.type() == PrimitiveType.INTERVAL
                ? Normal.compareIntervals(left.address(leftRow), right.address(rightRow))
                : Normal.compareInt128(left.address(leftRow), right.address(rightRow));
    }

    private static FlatColumn values(Column column) {
        return column instanceof DictionaryColumn encoded ? encoded.dictionary() : (FlatColumn) column;
    }

    private static int place(Column column, int row) {
        if (column instanceof DictionaryColumn encoded) {
            return encoded.codes().isNull(row) ? -1 : Raw.getInt(encoded.codes().address(row));
        }
        return row;
    }
}

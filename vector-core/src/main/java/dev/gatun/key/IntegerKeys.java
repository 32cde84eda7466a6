package dev.gatun.key;

import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.column.Widths;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.Lane;
import dev.gatun.type.Type;

/** Reads key columns of the int or long lane, for loops that take both widths. */
public final class IntegerKeys {
    private IntegerKeys() {}

    public static boolean covers(Type type) {
        return type.lane() == Lane.INT || type.lane() == Lane.LONG;
    }

    /** The column as ints or longs, whichever is less work. */
    public static FlatColumn of(Column column, Selection rows, Scratch scratch) {
        if (column instanceof FlatColumn flat && flat.layout().fitsLong() && flat.layout() != Layout.U32) {
            return flat.layout() == Layout.I64 ? flat : Widths.convert(flat, Layout.I32, rows, scratch);
        }
        return Flatten.toLane(column, rows, scratch);
    }

    public static boolean isWide(FlatColumn keys) {
        return keys.layout() == Layout.I64;
    }

    /** C2 hoists the test of {@code wide} out of the loop. */
    public static long get(boolean wide, long values, long row) {
        return wide ? Raw.getLong(values + 8 * row) : Raw.getInt(values + 4 * row);
    }
}

package dev.gatun.search;

import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.key.Normal;
import dev.gatun.memory.Memory;
import dev.gatun.memory.Raw;
import dev.gatun.scalar.Int128;
import dev.gatun.type.NestedType;
import dev.gatun.type.PrimitiveType;

/**
 * Gives the values of a column longs that never order against them. Text loses the prefix that all of the keys share,
 * and keeps its next seven bytes and how many are left.
 *
 * @param prefix the address of that prefix
 */
record Abbreviations(long prefix, int prefixLength) {
    private static final int TEXT_BYTES = 7;

    /** @param keys in lane form, and alive as long as the result */
    static Abbreviations of(FlatColumn keys) {
        long prefix = 0;
        int length = 0;
        for (int row = 0; isText(keys) && row < keys.size(); row++) {
            if (!keys.isNull(row)) {
                long bytes = Views.bytes(keys.address(row));
                length = Math.min(prefix == 0 ? Integer.MAX_VALUE : length, Views.length(keys.address(row)));
                prefix = prefix == 0 ? bytes : prefix;
                while (!Memory.equal(prefix, bytes, length)) {
                    length = (int) Raw.segment(prefix, length).mismatch(Raw.segment(bytes, length));
                }
            }
        }
        return new Abbreviations(prefix, length);
    }

    /** Whether its lane has at most 64 bits. */
    static boolean isScalar(FlatColumn column) {
        return column.layout().width() <= Long.BYTES;
    }

    /** Whether no other value, and no null, has the same one. */
    static boolean isExact(FlatColumn column, long abbreviation) {
        return abbreviation != Long.MAX_VALUE
                && abbreviation != Long.MIN_VALUE
                && !(isText(column) && (abbreviation & 0xFF) > TEXT_BYTES);
    }

    /** @param rows as {@link Selection#rowsUnlessAll} gives them */
    void write(FlatColumn column, long rows, int count, long to) {
        if (isScalar(column) && column.validity() == null) {
            Layout layout = column.layout();
            long values = column.address();
            for (int i = 0; i < count; i++) {
                Raw.putLong(to + 8L * i, Normal.read(layout, values, Selection.rowOrIndex(rows, i)));
            }
        } else {
            for (int i = 0; i < count; i++) {
                Raw.putLong(to + 8L * i, of(column, Selection.rowOrIndex(rows, i)));
            }
        }
    }

    private long of(FlatColumn column, int row) {
        if (column.isNull(row) || column.type() instanceof NestedType || column.type() == PrimitiveType.INTERVAL) {
            return Long.MAX_VALUE;
        }
        if (isScalar(column)) {
            return Normal.read(column.layout(), column.address(), row);
        }
        if (column.layout() == Layout.VIEW) {
            return ofText(Views.bytes(column.address(row)), Views.length(column.address(row)));
        }
        long low = Raw.getLong(column.address(row));
        long high = Raw.getLong(column.address(row) + 8);
        return Int128.fitsLong(high, low) ? low : high < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    }

    private long ofText(long bytes, int length) {
        if (length < prefixLength || !Memory.equal(bytes, prefix, prefixLength)) {
            return Memory.compare(bytes, length, prefix, prefixLength) < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
        int left = length - prefixLength;
        long start = Long.reverseBytes(Memory.readShort(bytes + prefixLength, Math.min(left, TEXT_BYTES)));
        return (start | Math.min(left, TEXT_BYTES + 1)) ^ Long.MIN_VALUE;
    }

    private static boolean isText(FlatColumn column) {
        return column.layout() == Layout.VIEW && !(column.type() instanceof NestedType);
    }
}

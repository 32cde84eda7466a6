package dev.gatun.function.text;

import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.ConstantColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An argument of a {@link ColumnFunction}, to be read a row at a time.
 *
 * @param mask all ones, or zero for a constant, whose every row is the first of {@code values}
 */
record Operand(FlatColumn values, long data, int mask) {
    static Operand of(Column column, Selection rows, Scratch scratch) {
        FlatColumn values = column instanceof ConstantColumn it ? it.value() : Flatten.toLane(column, rows, scratch);
        return new Operand(values, values.address(), column instanceof ConstantColumn ? 0 : -1);
    }

    static Operand[] of(List<Column> columns, Selection rows, Scratch scratch) {
        Operand[] operands = new Operand[columns.size()];
        Arrays.setAll(operands, index -> of(columns.get(index), rows, scratch));
        return operands;
    }

    @Nullable
    Buffer validity(int size, Scratch scratch) {
        return mask != 0 ? values.validity() : isNull(0) ? Bits.filled(size, false, scratch) : null;
    }

    boolean isNull(int row) {
        return values.isNull(row & mask);
    }

    long bytes(int row) {
        return Views.bytes(data + (long) Views.BYTES * (row & mask));
    }

    /** Copies a string to where 12 more bytes may be overwritten, and gives the address after the copy. */
    long copyPadded(int row, long to) {
        long view = data + (long) Views.BYTES * (row & mask);
        int length = Views.length(view);
        if (length > Views.MAX_INLINE) {
            Raw.copy(Raw.getLong(view + 8), to, length);
        } else {
            Raw.putInt(to, Raw.getInt(view + 4));
            Raw.putLong(to + 4, Raw.getLong(view + 8));
        }
        return to + length;
    }

    int length(int row) {
        return Views.length(data + (long) Views.BYTES * (row & mask));
    }

    /** Of the lane LONG, or a double's bits. */
    long word(int row) {
        return Raw.getLong(data + (long) Long.BYTES * (row & mask));
    }
}

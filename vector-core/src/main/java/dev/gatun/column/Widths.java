package dev.gatun.column;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.kernel.Kernels;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;

/** Changes the width at which a column's integers are stored. */
public final class Widths {
    private Widths() {}

    /**
     * The same values in {@code target}, rows in place. The type's values must fit that layout. Only 128-bit storage
     * is checked, since only it comes from outside wider than its type.
     */
    public static FlatColumn convert(FlatColumn column, Layout target, Selection selection, Scratch scratch) {
        Layout source = column.layout();
        if (source == target) {
            return column;
        }
        if ((source == Layout.I128 || target == Layout.I128) && source.width() + target.width() != 24) {
            return convert(convert(column, Layout.I64, selection, scratch), target, selection, scratch);
        }
        int size = column.size();
        Buffer data = scratch.allocate(target.bytes(size));
        long from = column.address();
        long to = data.address();
        long mask = source.isUnsigned() ? source.max() : -1;
        if (source == Layout.I128) {
            narrow(column, target, selection, to, scratch);
        } else if (target == Layout.I128) {
            widen(from, size, source.isUnsigned() ? 0 : -1, to);
        } else if (target.width() == Long.BYTES) {
            Kernels.mover(source.width()).toLongs(from, size, mask, to);
        } else if (target.width() == Integer.BYTES) {
            Kernels.mover(source.width()).toInts(from, size, (int) mask, to);
        } else {
            Kernels.mover(target.width())
                    .fromInts(convert(column, Layout.I32, selection, scratch).address(), size, to);
        }
        return new FlatColumn(column.type(), target, size, data, column.validity());
    }

    private static void widen(long from, int size, long signMask, long to) {
        for (int row = 0; row < size; row++) {
            long low = Raw.getLong(from + 8L * row);
            Raw.putLong(to + 16L * row, low);
            Raw.putLong(to + 16L * row + 8, (low >> 63) & signMask);
        }
    }

    private static void narrow(FlatColumn column, Layout target, Selection selection, long to, Scratch scratch) {
        // A misfit in the dense pass may be in a row that does not count.
        if (!selection.isSparse() && Kernels.narrowInt128(column.address(), column.size(), to)) {
            return;
        }
        Selection defined = selection.and(column.validity(), scratch);
        long signMask = target.isUnsigned() ? 0 : -1;
        if (!narrowRows(column.address(), defined.rows(), defined.count(), signMask, to)) {
            throw new GatunException(ErrorCode.INVALID_DATA, "a value has more digits than its type " + column.type());
        }
    }

    private static boolean narrowRows(long from, long rows, int count, long signMask, long to) {
        long misfit = 0;
        for (int i = 0; i < count; i++) {
            long row = Selection.row(rows, i);
            long low = Raw.getLong(from + 16 * row);
            misfit |= Raw.getLong(from + 16 * row + 8) ^ ((low >> 63) & signMask);
            Raw.putLong(to + 8 * row, low);
        }
        return misfit == 0;
    }
}

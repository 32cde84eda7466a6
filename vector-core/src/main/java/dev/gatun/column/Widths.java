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
     * The same values in {@code target}, rows in place and those of {@code selection} defined. The type's values must fit that layout. Only 128-bit storage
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
        long mask = mask(source);
        if (source == Layout.I128) {
            narrow(column, target, selection, to, scratch);
        } else if (target == Layout.I128) {
            widen(from, size, source.isUnsigned() ? 0 : -1, to);
        } else if (target.width() < Integer.BYTES) {
            Kernels.mover(target.width())
                    .fromInts(convert(column, Layout.I32, selection, scratch).address(), size, to);
        } else if (selection.isSparse()) {
            convertRows(source, from, selection.rows(), selection.count(), target.width(), to);
        } else if (target.width() == Integer.BYTES && source.width() < Integer.BYTES) {
            Kernels.toInts(source.width(), from, size, (int) mask, to);
        } else if (target.width() == Integer.BYTES) {
            Kernels.mover(source.width()).toInts(from, size, (int) mask, to);
        } else if (source.width() == Long.BYTES) {
            Raw.copy(from, to, data.size());
        } else {
            long ints = source.width() == Integer.BYTES
                    ? from
                    : convert(column, Layout.I32, selection, scratch).address();
            Kernels.intsToLongs(ints, size, mask, to);
        }
        return new FlatColumn(column.type(), target, size, data, column.validity());
    }

    /** Whether an int holds every value of an integer layout. */
    public static boolean fitsInt(Layout layout) {
        return layout.fitsLong() && layout.max() <= Integer.MAX_VALUE;
    }

    /** What undoes the extension of the sign, for an unsigned layout. */
    public static long mask(Layout layout) {
        return layout.isUnsigned() ? layout.max() : -1;
    }

    /** The signed integer of {@code width} bytes, up to 8, at an address. */
    public static long readSigned(long address, int width) {
        return switch (width) {
            case 1 -> Raw.getByte(address);
            case 2 -> Raw.getShort(address);
            case 4 -> Raw.getInt(address);
            default -> Raw.getLong(address);
        };
    }

    private static void convertRows(Layout source, long from, long rows, int count, int targetWidth, long to) {
        int width = source.width();
        long mask = mask(source);
        for (int i = 0; i < count; i++) {
            long row = Selection.row(rows, i);
            long value = readSigned(from + width * row, width) & mask;
            if (targetWidth == Long.BYTES) {
                Raw.putLong(to + 8 * row, value);
            } else {
                Raw.putInt(to + 4 * row, (int) value);
            }
        }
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

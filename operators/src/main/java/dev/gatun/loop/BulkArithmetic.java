package dev.gatun.loop;

import dev.gatun.column.Column;
import dev.gatun.column.ConstantColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.column.Widths;
import dev.gatun.kernel.Arithmetic;
import dev.gatun.kernel.Kernels;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * Plain arithmetic on all rows of a batch by SIMD kernels, in ints while the operands are stored as narrow as that and
 * the results prove to fit. For one thread.
 */
final class BulkArithmetic {
    private final Arithmetic operation;
    private final int safeBits;
    private final Type type;
    private final Layout lane;
    /** Those of the last batch, which mostly serve again: a scratch gives each batch the same addresses. */
    private final Arithmetic.@Nullable Operand[] operands = new Arithmetic.Operand[2];

    private boolean outgrewInts;

    BulkArithmetic(ScalarFunction.Bulk bulk, Type type) {
        this.operation = bulk.operation();
        this.safeBits = bulk.safeBits();
        this.type = type;
        this.lane = Layout.of(type);
    }

    /** The results without validity, or null if some might overflow. Each operand is flat or constant. */
    @Nullable
    FlatColumn compute(Column left, Column right, Selection rows, Scratch scratch) {
        if (lane == Layout.I64
                && fitsInt(left)
                && fitsInt(right)
                && (!outgrewInts || operation == Arithmetic.MULTIPLY)) {
            FlatColumn result = fromInts(
                    operand(0, left, Layout.I32, rows, scratch),
                    operand(1, right, Layout.I32, rows, scratch),
                    rows,
                    scratch);
            if (result != null) {
                return result;
            }
        }
        Arithmetic.Operand first = operand(0, left, lane, rows, scratch);
        Arithmetic.Operand second = operand(1, right, lane, rows, scratch);
        FlatColumn result = FlatColumn.allocate(type, rows.size(), scratch);
        if (!lane.fitsLong()) {
            Kernels.floatsCompute(lane.width(), operation, first, second, rows.size(), result.address());
            return result;
        }
        int bits = Kernels.compute(lane.width(), operation, first, second, rows.size(), result.address());
        return bits <= safeBits ? result : null;
    }

    private @Nullable FlatColumn fromInts(
            Arithmetic.Operand left, Arithmetic.Operand right, Selection rows, Scratch scratch) {
        int size = rows.size();
        if (!outgrewInts) {
            Buffer ints = scratch.allocate(Layout.I32.bytes(size));
            int bits = Kernels.compute(Integer.BYTES, operation, left, right, size, ints.address());
            // Of the magnitudes up to 2^31, only that one itself can wrap.
            if (bits < 31 || (bits == 31 && Kernels.min(Integer.BYTES, ints.address(), size) != Integer.MIN_VALUE)) {
                return bits <= safeBits ? new FlatColumn(type, Layout.I32, size, ints, null) : null;
            }
            outgrewInts = true;
        }
        if (operation != Arithmetic.MULTIPLY) {
            return null;
        }
        FlatColumn products = FlatColumn.allocate(type, size, scratch);
        return Kernels.multiplyInts(left, right, size, products.address()) <= safeBits ? products : null;
    }

    private static boolean fitsInt(Column operand) {
        if (!(operand instanceof ConstantColumn constant)) {
            return Widths.fitsInt(((FlatColumn) operand).layout());
        }
        long value = Raw.getLong(constant.value().address());
        return value == (int) value;
    }

    private Arithmetic.Operand operand(int index, Column column, Layout layout, Selection rows, Scratch scratch) {
        long address = address(column, layout, rows, scratch);
        boolean constant = column instanceof ConstantColumn;
        Arithmetic.Operand operand = operands[index];
        if (operand == null || operand.address() != address || operand.constant() != constant) {
            operand = new Arithmetic.Operand(address, constant);
            operands[index] = operand;
        }
        return operand;
    }

    private static long address(Column column, Layout layout, Selection rows, Scratch scratch) {
        if (!(column instanceof ConstantColumn constant)) {
            return Widths.convert((FlatColumn) column, layout, rows, scratch).address();
        }
        // Little-endian, so a long that fits an int starts with that int.
        long copies = scratch.allocate(Arithmetic.Operand.CONSTANT_BYTES).address();
        long value = constant.value().address();
        long word = layout.width() == Long.BYTES
                ? Raw.getLong(value)
                : Integer.toUnsignedLong(Raw.getInt(value)) * 0x1_0000_0001L;
        for (int at = 0; at < Arithmetic.Operand.CONSTANT_BYTES; at += Long.BYTES) {
            Raw.putLong(copies + at, word);
        }
        return copies;
    }
}

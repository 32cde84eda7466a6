package dev.gatun;

import dev.gatun.arrow.ArrowBlock;
import dev.gatun.type.DecimalType;
import dev.gatun.type.Lane;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * One column of a cursor's batch, copied to arrays that are used again for the next. A cursor therefore never reads
 * native memory that a close on another thread could free.
 */
final class HeapColumn {
    private final Type type;
    private final Lane lane;
    private final boolean wholeNumber;
    private boolean[] nulls = new boolean[0];
    /** Integers, the low words of wide ones, or the bits of doubles. */
    private long[] lows = new long[0];

    private long[] highs = new long[0];
    private int[] offsets = new int[0];
    private byte[] bytes = new byte[0];

    HeapColumn(Type type) {
        this.type = type;
        this.lane = type.lane();
        this.wholeNumber = (type instanceof PrimitiveType primitive && primitive.isInteger())
                || (type instanceof DecimalType decimal && decimal.scale() == 0);
    }

    void load(ArrowBlock block, int column) {
        int rows = block.rows();
        if (rows > nulls.length) {
            nulls = new boolean[rows];
            lows = new long[hasBytes() ? 0 : rows];
            highs = new long[lane == Lane.INT128 ? rows : 0];
            offsets = new int[hasBytes() ? rows + 1 : 0];
        }
        for (int row = 0; row < rows; row++) {
            nulls[row] = block.isNull(column, row);
        }
        if (hasBytes()) {
            bytes = block.copyStrings(column, offsets, bytes);
        } else if (type != PrimitiveType.NULL) {
            for (int row = 0; row < rows; row++) {
                loadNumber(block, column, row);
            }
        }
    }

    Type type() {
        return type;
    }

    boolean isWholeNumber() {
        return wholeNumber;
    }

    boolean isFloating() {
        return lane == Lane.FLOAT || lane == Lane.DOUBLE;
    }

    boolean hasBytes() {
        return lane == Lane.VIEW;
    }

    boolean isNull(int row) {
        return nulls[row];
    }

    long low(int row) {
        return lows[row];
    }

    long high(int row) {
        return highs[row];
    }

    boolean fitsLong(int row) {
        return lane != Lane.INT128 || highs[row] == lows[row] >> 63;
    }

    double floating(int row) {
        return Double.longBitsToDouble(lows[row]);
    }

    int length(int row) {
        return offsets[row + 1] - offsets[row];
    }

    void copyBytes(int row, byte[] target, int offset) {
        System.arraycopy(bytes, offsets[row], target, offset, length(row));
    }

    byte[] bytes(int row) {
        return Arrays.copyOfRange(bytes, offsets[row], offsets[row + 1]);
    }

    String text(int row) {
        return new String(bytes, offsets[row], length(row), StandardCharsets.UTF_8);
    }

    private void loadNumber(ArrowBlock block, int column, int row) {
        if (lane == Lane.BIT) {
            lows[row] = block.getBoolean(column, row) ? 1 : 0;
        } else if (isFloating()) {
            lows[row] = Double.doubleToRawLongBits(block.getDouble(column, row));
        } else {
            lows[row] = block.getLong(column, row);
            if (lane == Lane.INT128) {
                highs[row] = block.getHigh(column, row);
            }
        }
    }
}

package dev.gatun;

import dev.gatun.arrow.ArrowBlock;
import dev.gatun.arrow.ipc.TypeWriter;
import dev.gatun.type.CollectionType;
import dev.gatun.type.DecimalType;
import dev.gatun.type.Lane;
import dev.gatun.type.NestedType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/**
 * One column of a cursor's batch, copied to arrays that are used again for the next. A cursor therefore never reads
 * native memory that a close on another thread could free.
 */
final class HeapColumn {
    private final Type type;
    private final Lane lane;
    private final boolean wholeNumber;
    private final List<HeapColumn> children;
    private boolean[] nulls = new boolean[0];
    /** Integers, the low words of wide ones, or the bits of doubles. */
    private long[] lows = new long[0];

    private long[] highs = new long[0];
    private int[] offsets = new int[0];
    private byte[] bytes = new byte[0];

    HeapColumn(Type type) {
        this.type = type;
        this.lane = type.lane();
        this.children = TypeWriter.children(type).stream()
                .map(child -> new HeapColumn(child.type()))
                .toList();
        this.wholeNumber = (type instanceof PrimitiveType primitive && primitive.isInteger())
                || (type instanceof DecimalType decimal && decimal.scale() == 0);
    }

    void load(ArrowBlock block, int column) {
        int rows = block.rows();
        if (rows > nulls.length) {
            nulls = new boolean[rows];
            lows = new long[lane == Lane.VIEW ? 0 : rows];
            highs = new long[lane == Lane.INT128 ? rows : 0];
            offsets = new int[lane == Lane.VIEW ? rows + 1 : 0];
        }
        for (int row = 0; row < rows; row++) {
            nulls[row] = block.isNull(column, row);
        }
        if (type instanceof NestedType) {
            loadChildren(block, column);
        } else if (hasBytes()) {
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
        return lane == Lane.VIEW && !(type instanceof NestedType);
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

    /** A struct's fields, or the one column of a list's elements or a map's entries. */
    List<HeapColumn> children() {
        return children;
    }

    /** Where a row's bytes or elements begin. */
    int start(int row) {
        return offsets[row];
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

    private void loadChildren(ArrowBlock block, int column) {
        if (type instanceof CollectionType) {
            block.copyOffsets(column, offsets);
        }
        ArrowBlock inside = block.inside(column);
        try {
            for (int child = 0; inside.rows() > 0 && child < children.size(); child++) {
                children.get(child).load(inside, child);
            }
        } finally {
            inside.release();
        }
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

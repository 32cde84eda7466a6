package dev.gatun.arrow;

import dev.gatun.column.Bits;
import dev.gatun.column.Layout;
import dev.gatun.column.Values;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.RefCounted;
import dev.gatun.type.CollectionType;
import dev.gatun.type.ListType;
import dev.gatun.type.NestedType;
import dev.gatun.type.Schema;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * Rows of a result, in Arrow's layout and the engine's memory. The getters check their indexes and the column's
 * type, and give zero or an empty string for a null.
 */
public final class ArrowBlock extends RefCounted {
    private final int rows;
    private final List<OutputColumn> columns;
    private long bytes;
    private boolean freed;

    /** Retains the columns' buffers. */
    ArrowBlock(int rows, List<OutputColumn> columns) {
        this.rows = rows;
        this.columns = columns;
        for (OutputColumn column : OutputColumn.withDescendants(columns)) {
            column.forEachBuffer(buffer -> {
                buffer.retain();
                bytes += buffer.size();
            });
        }
    }

    /** At least 1, except {@link #inside} a column. */
    public int rows() {
        return rows;
    }

    public long bytes() {
        return bytes;
    }

    public boolean isNull(int column, int row) {
        OutputColumn source = at(column, row);
        Buffer validity = source.validity();
        return validity == null ? source.nulls() > 0 : !Bits.get(validity.address(), row);
    }

    public boolean getBoolean(int column, int row) {
        OutputColumn source = at(column, row);
        check(source.layout() == Layout.BIT, source, "a boolean");
        return Bits.get(values(source), row);
    }

    /**
     * An integer, days, ticks or an unscaled decimal. Of a UBIGINT, a decimal or an interval, these are the low 64
     * bits, and {@link #getHigh} gives the rest.
     */
    public long getLong(int column, int row) {
        OutputColumn source = at(column, row);
        long at = values(source) + (long) row * source.layout().width();
        return switch (source.layout()) {
            case I8 -> Raw.getByte(at);
            case U8 -> Byte.toUnsignedLong(Raw.getByte(at));
            case I16 -> Raw.getShort(at);
            case U16 -> Short.toUnsignedLong(Raw.getShort(at));
            case I32 -> Raw.getInt(at);
            case U32 -> Integer.toUnsignedLong(Raw.getInt(at));
            case I64, U64, I128 -> Raw.getLong(at);
            case BIT, F32, F64, VIEW -> throw mismatch(source, "an integer");
        };
    }

    /** The upper half of the 128-bit integer whose lower half {@link #getLong} gives: an interval's nanoseconds. */
    public long getHigh(int column, int row) {
        OutputColumn source = at(column, row);
        return switch (source.layout()) {
            case I128 -> Raw.getLong(values(source) + 16L * row + 8);
            case U64 -> 0;
            default -> getLong(column, row) >> 63;
        };
    }

    /** The whole of what {@link #getLong} and {@link #getHigh} give. */
    public BigInteger getBigInteger(int column, int row) {
        long low = getLong(column, row);
        long high = getHigh(column, row);
        return high == low >> 63 ? BigInteger.valueOf(low) : Values.toBigInteger(high, low);
    }

    /** A FLOAT or a DOUBLE. */
    public double getDouble(int column, int row) {
        OutputColumn source = at(column, row);
        return switch (source.layout()) {
            case F32 -> Raw.getFloat(values(source) + 4L * row);
            case F64 -> Raw.getDouble(values(source) + 8L * row);
            default -> throw mismatch(source, "a floating-point number");
        };
    }

    /** A BLOB, or a VARCHAR as UTF-8. */
    public byte[] getBytes(int column, int row) {
        OutputColumn source = at(column, row);
        check(source.layout() == Layout.VIEW && !(source.type() instanceof NestedType), source, "a string");
        long offset = values(source) + 4L * row;
        int start = Raw.getInt(offset);
        return Raw.getBytes(source.buffers().get(1).address() + start, Raw.getInt(offset + 4) - start);
    }

    public String getString(int column, int row) {
        return new String(getBytes(column, row), StandardCharsets.UTF_8);
    }

    /**
     * Copies all strings of a column: row {@code i} then runs from {@code offsets[i]} to {@code offsets[i + 1]} in the
     * returned array, which is {@code spare} if that is long enough.
     */
    public byte[] copyStrings(int column, int[] offsets, byte[] spare) {
        OutputColumn source = at(column, 0);
        check(source.layout() == Layout.VIEW && !(source.type() instanceof NestedType), source, "a string");
        MemorySegment.copy(source.buffers().getFirst().segment(), ValueLayout.JAVA_INT, 0, offsets, 0, rows + 1);
        int length = offsets[rows];
        byte[] target = length <= spare.length ? spare : new byte[Math.max(length, 2 * spare.length)];
        MemorySegment.copy(source.buffers().get(1).segment(), ValueLayout.JAVA_BYTE, 0, target, 0, length);
        return target;
    }

    /**
     * What a nested column holds, which the caller must release: a struct's fields, or as one column the elements or
     * entries of all rows. It may have no rows.
     */
    public ArrowBlock inside(int column) {
        List<OutputColumn> children = at(column, 0).children();
        return new ArrowBlock(children.isEmpty() ? rows : children.getFirst().rows(), children);
    }

    /** The list or map of row {@code i} runs from {@code offsets[i]} to {@code offsets[i + 1]} of {@link #inside}. */
    public void copyOffsets(int column, int[] offsets) {
        OutputColumn source = at(column, 0);
        check(source.type() instanceof CollectionType, source, "a list");
        if (source.type() instanceof ListType list && list.isFixed()) {
            Arrays.setAll(offsets, row -> Math.min(row, rows) * list.fixedSize());
        } else {
            MemorySegment.copy(source.buffers().getFirst().segment(), ValueLayout.JAVA_INT, 0, offsets, 0, rows + 1);
        }
    }

    /** A value of any type that is not nested, boxed. */
    public Value getValue(int column, int row) {
        Type type = at(column, row).type();
        if (isNull(column, row)) {
            return new Value.Null(type);
        }
        return switch (type.lane()) {
            case BIT -> getBoolean(column, row) ? Value.TRUE : Value.FALSE;
            case INT, LONG, INT128 -> new Value.Integral(type, getBigInteger(column, row));
            case FLOAT, DOUBLE -> new Value.Floating(type, getDouble(column, row));
            case VIEW -> new Value.Bytes(type, getBytes(column, row));
        };
    }

    /** The columns, which must be of the types in {@code schema}. */
    List<OutputColumn> columns(Schema schema) {
        checkHeld();
        if (!columns.stream().map(OutputColumn::type).toList().equals(schema.types())) {
            throw new IllegalArgumentException("the block does not have the columns " + schema.fields());
        }
        return columns;
    }

    @Override
    protected void free() {
        freed = true;
        OutputColumn.withDescendants(columns).forEach(column -> column.forEachBuffer(Buffer::release));
    }

    private OutputColumn at(int column, int row) {
        checkHeld();
        Objects.checkIndex(row, rows);
        return columns.get(column);
    }

    private void checkHeld() {
        if (freed) {
            throw new GatunException(ErrorCode.CLOSED, "the rows were read after they were released");
        }
    }

    private static long values(OutputColumn column) {
        check(!column.buffers().isEmpty(), column, "a value");
        return column.buffers().getFirst().address();
    }

    private static void check(boolean matches, OutputColumn column, String wanted) {
        if (!matches) {
            throw mismatch(column, wanted);
        }
    }

    private static GatunException mismatch(OutputColumn column, String wanted) {
        return new GatunException(ErrorCode.TYPE_MISMATCH, "cannot read " + column.type() + " as " + wanted);
    }
}

package dev.gatun.column;

import dev.gatun.memory.Buffer;
import dev.gatun.memory.Heap;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.Lane;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;

/** Moves single {@link Value}s into and out of columns: for literals and VALUES lists, not for bulk data. */
public final class Values {
    private Values() {}

    /** A column in lane form holding {@code values}, which are all of {@code type}. */
    public static FlatColumn toColumn(Type type, List<Value> values, Scratch scratch) {
        FlatColumn column = FlatColumn.allocate(type, values.size(), scratch);
        column.data().fill(0);
        Heap strings = scratch.hold(new Heap(scratch.pool()));
        Buffer validity = null;
        for (int row = 0; row < values.size(); row++) {
            if (values.get(row) instanceof Value.Null) {
                validity = validity == null ? Bits.filled(values.size(), true, scratch) : validity;
                Bits.set(validity.address(), row, false);
            }
            write(column, row, values.get(row), strings);
        }
        return column.withValidity(validity).withStrings(strings);
    }

    /** Stores a value in a column of its type in lane form, and leaves the column's validity alone. */
    public static void write(FlatColumn column, int row, Value value, Heap strings) {
        long at = column.address(row);
        switch (value) {
            case Value.Null _ -> {}
            case Value.Integral(Type _, BigInteger bits) -> writeIntegral(column, row, bits);
            case Value.Floating(Type type, double number) -> {
                if (type.lane() == Lane.FLOAT) {
                    Raw.putFloat(at, (float) number);
                } else {
                    Raw.putDouble(at, number);
                }
            }
            case Value.Bytes(Type _, byte[] bytes) -> {
                long copy = strings.allocate(bytes.length);
                Raw.putBytes(copy, bytes);
                Views.write(at, copy, bytes.length);
            }
        }
    }

    /** Reads a defined or null row of a column in lane form. */
    public static Value read(FlatColumn column, int row) {
        Type type = column.type();
        if (column.isNull(row)) {
            return new Value.Null(type);
        }
        long at = column.address(row);
        return switch (type.lane()) {
            case BIT -> Value.of(type, Bits.bit(column.address(), row));
            case INT -> Value.of(type, Raw.getInt(at));
            case LONG -> Value.of(type, Raw.getLong(at));
            case INT128 -> new Value.Integral(type, toBigInteger(Raw.getLong(at + 8), Raw.getLong(at)));
            case FLOAT -> new Value.Floating(type, Raw.getFloat(at));
            case DOUBLE -> new Value.Floating(type, Raw.getDouble(at));
            case VIEW -> new Value.Bytes(type, Views.toArray(at));
        };
    }

    public static BigInteger toBigInteger(long high, long low) {
        return new BigInteger(ByteBuffer.allocate(16).putLong(high).putLong(low).array());
    }

    private static void writeIntegral(FlatColumn column, int row, BigInteger bits) {
        long at = column.address(row);
        switch (column.layout()) {
            case BIT -> Bits.put(column.address(), row, bits.intValueExact());
            case I32 -> Raw.putInt(at, bits.intValueExact());
            case I64 -> Raw.putLong(at, bits.longValueExact());
            case I128 -> {
                Raw.putLong(at, bits.longValue());
                Raw.putLong(at + 8, bits.shiftRight(Long.SIZE).longValueExact());
            }
            default -> throw new IllegalArgumentException(column.type() + " does not hold integers");
        }
    }
}

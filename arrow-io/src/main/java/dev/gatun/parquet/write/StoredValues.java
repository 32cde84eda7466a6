package dev.gatun.parquet.write;

import dev.gatun.column.Column;
import dev.gatun.column.DictionaryColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.column.Widths;
import dev.gatun.error.ErrorCode;
import dev.gatun.kernel.Kernels;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.scalar.Ticks;
import dev.gatun.type.Lane;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Resolution;
import dev.gatun.type.TimeType;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;

/** Turns values into those of their leaf's physical type, and refuses any that would change on the way. */
final class StoredValues {
    private static final long NANOS_PER_MILLI = 1_000_000;
    private static final long MILLIS_PER_SECOND = 1_000;

    private StoredValues() {}

    /** How {@link #convert} gives a leaf's values. Byte arrays of a fixed length are views too. */
    static Layout layout(Leaf leaf) {
        return switch (leaf.element().type) {
            case BOOLEAN -> Layout.BIT;
            case INT32 -> leaf.type() == PrimitiveType.UINTEGER ? Layout.U32 : Layout.I32;
            case INT64 -> leaf.type() == PrimitiveType.UBIGINT ? Layout.U64 : Layout.I64;
            case FLOAT -> Layout.F32;
            case DOUBLE -> Layout.F64;
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY, INT96 -> Layout.VIEW;
        };
    }

    /** @param dense flat or a dictionary, with every row defined. A dictionary of strings stays one, with int codes */
    static Column convert(Column dense, Leaf leaf, Scratch scratch) {
        Selection all = Selection.all(dense.size(), scratch);
        Type type = leaf.type();
        if (dense instanceof DictionaryColumn(FlatColumn codes, FlatColumn entries) && type.lane() == Lane.VIEW) {
            return new DictionaryColumn(Flatten.toLane(codes, all, scratch), entries);
        }
        FlatColumn values = Flatten.toLane(dense, all, scratch);
        if (leaf.element().isSetType_length()) {
            return toBytes(values, leaf, scratch);
        }
        if ((type instanceof TimeType(Resolution unit) && unit == Resolution.SECOND)
                || (type instanceof TimestampType timestamp && timestamp.resolution() == Resolution.SECOND)) {
            values = toMillis(values, leaf, scratch);
        }
        Layout target = layout(leaf);
        if (target == Layout.I32 && values.layout() == Layout.I64 && !fitsInts(values)) {
            throw leaf.error(ErrorCode.INVALID_DATA, "a value is out of the range of its type " + type);
        }
        return Widths.convert(values, target, all, scratch);
    }

    private static boolean fitsInts(FlatColumn longs) {
        return Kernels.min(Long.BYTES, longs.address(), longs.size()) >= Integer.MIN_VALUE
                && Kernels.max(Long.BYTES, longs.address(), longs.size()) <= Integer.MAX_VALUE;
    }

    private static FlatColumn toMillis(FlatColumn seconds, Leaf leaf, Scratch scratch) {
        FlatColumn millis = FlatColumn.allocate(seconds.type(), seconds.size(), scratch);
        long most = Long.MAX_VALUE / MILLIS_PER_SECOND;
        for (int row = 0; row < seconds.size(); row++) {
            long value = Raw.getLong(seconds.address(row));
            boolean infinite = Ticks.isInfinite(value);
            if (!infinite && (value > most || value < -most)) {
                throw leaf.error(ErrorCode.OVERFLOW, value + " seconds are too many to store as milliseconds");
            }
            Raw.putLong(millis.address(row), infinite ? value : value * MILLIS_PER_SECOND);
        }
        return millis;
    }

    private static FlatColumn toBytes(FlatColumn wide, Leaf leaf, Scratch scratch) {
        FlatColumn views = FlatColumn.allocate(PrimitiveType.BLOB, wide.size(), scratch);
        long bytes = scratch.allocate(Layout.I128.bytes(wide.size())).address();
        int length = leaf.element().type_length;
        for (int row = 0; row < wide.size(); row++) {
            long low = Raw.getLong(wide.address(row));
            long high = Raw.getLong(wide.address(row) + 8);
            long to = bytes + 16L * row;
            if (leaf.type() == PrimitiveType.INTERVAL) {
                Raw.putLong(to, low);
                Raw.putInt(to + 8, intervalMillis((int) low, (int) (low >> 32), high, leaf));
            } else {
                Raw.putLong(to, Long.reverseBytes(high));
                Raw.putLong(to + 8, Long.reverseBytes(low));
            }
            Views.write(views.address(row), to, length);
        }
        return views;
    }

    /** The format's interval is three unsigned ints: months, days and milliseconds. */
    private static int intervalMillis(int months, int days, long nanos, Leaf leaf) {
        long millis = nanos / NANOS_PER_MILLI;
        if (months >= 0 && days >= 0 && millis >>> Integer.SIZE == 0 && nanos % NANOS_PER_MILLI == 0) {
            return (int) millis;
        }
        String cause = months < 0 || days < 0 || nanos < 0
                ? "a negative part"
                : nanos % NANOS_PER_MILLI != 0 ? "a fraction of a millisecond" : "a time of over 1193 hours";
        throw leaf.error(
                ErrorCode.CONVERSION, "the format's INTERVAL cannot hold " + cause + ". Cast the column to VARCHAR");
    }
}

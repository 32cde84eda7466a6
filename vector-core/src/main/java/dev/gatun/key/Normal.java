package dev.gatun.key;

import dev.gatun.column.Bits;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Nested;
import dev.gatun.column.Selection;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.DecimalType;
import dev.gatun.type.PrimitiveType;

/** One form for values that SQL holds equal though their bits differ, as a signed integer that orders as they do. */
public final class Normal {
    private static final long NANOS_PER_DAY = 86_400_000_000_000L;
    private static final long DAYS_PER_MONTH = 30;

    private Normal() {}

    /** Zero loses its sign, and every NaN becomes one, the greatest value. */
    public static long ofDouble(double value) {
        return flip(Double.doubleToLongBits(value + 0.0));
    }

    /** A row of a lane of up to 64 bits. Tests on a layout that is fixed for a loop are hoisted out of it by C2. */
    public static long read(Layout layout, long values, int row) {
        if (layout == Layout.I64) {
            return Raw.getLong(values + 8L * row);
        } else if (layout == Layout.I32) {
            return Raw.getInt(values + 4L * row);
        } else if (layout == Layout.BIT) {
            return Bits.bit(values, row);
        }
        return ofDouble(layout == Layout.F32 ? Raw.getFloat(values + 4L * row) : Raw.getDouble(values + 8L * row));
    }

    /** The inverse of {@link #read}. */
    @SuppressWarnings("IfChainToSwitch")
    public static void write(Layout layout, long values, int row, long normal) {
        if (layout == Layout.I64) {
            Raw.putLong(values + 8L * row, normal);
        } else if (layout == Layout.I32) {
            Raw.putInt(values + 4L * row, (int) normal);
        } else if (layout == Layout.BIT) {
            Bits.put(values, row, (int) normal & 1);
        } else if (layout == Layout.F32) {
            Raw.putFloat(values + 4L * row, (float) toDouble(normal));
        } else {
            Raw.putDouble(values + 8L * row, toDouble(normal));
        }
    }

    /** The inverse of {@link #ofDouble}. */
    public static double toDouble(long normal) {
        return Double.longBitsToDouble(flip(normal));
    }

    /**
     * The column with each INTERVAL as its length in nanoseconds, a month counting 30 days, and each nested value as
     * {@link Nested#normal} gives it; others unchanged.
     */
    public static FlatColumn ofWide(FlatColumn column, Selection rows, Scratch scratch) {
        if (column.type() != PrimitiveType.INTERVAL) {
            return Nested.normal(column, rows, scratch);
        }
        FlatColumn lengths = FlatColumn.allocate(DecimalType.WIDEST_INTEGER, column.size(), scratch);
        for (int row = 0; row < column.size(); row++) {
            long interval = column.address(row);
            long low = intervalLow(interval);
            Raw.putLong(lengths.address(row), low);
            Raw.putLong(lengths.address(row) + 8, intervalHigh(interval, low));
        }
        return lengths.withValidity(column.validity());
    }

    /** Orders the 128-bit integers at two addresses. */
    public static int compareInt128(long left, long right) {
        int order = Long.compare(Raw.getLong(left + 8), Raw.getLong(right + 8));
        return order != 0 ? order : Long.compareUnsigned(Raw.getLong(left), Raw.getLong(right));
    }

    /** Orders the intervals at two addresses by length. */
    public static int compareIntervals(long left, long right) {
        long leftLow = intervalLow(left);
        long rightLow = intervalLow(right);
        int order = Long.compare(intervalHigh(left, leftLow), intervalHigh(right, rightLow));
        return order != 0 ? order : Long.compareUnsigned(leftLow, rightLow);
    }

    private static long days(long interval) {
        return Raw.getInt(interval) * DAYS_PER_MONTH + Raw.getInt(interval + 4);
    }

    private static long intervalLow(long interval) {
        return days(interval) * NANOS_PER_DAY + Raw.getLong(interval + 8);
    }

    private static long intervalHigh(long interval, long low) {
        long nanos = Raw.getLong(interval + 8);
        long carry = Long.compareUnsigned(low, nanos) < 0 ? 1 : 0;
        return Math.multiplyHigh(days(interval), NANOS_PER_DAY) + (nanos >> 63) + carry;
    }

    /** Negative floats order backwards by their bits. Its own inverse. */
    private static long flip(long bits) {
        return bits ^ (bits >> 63 >>> 1);
    }
}

package dev.gatun.parquet.write;

import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.column.Widths;
import dev.gatun.kernel.Kernels;
import dev.gatun.memory.Raw;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The least and greatest of some values, as {@link Order} takes them. Of a long string only the start is kept, which
 * is one byte longer than {@link #LONGEST}.
 *
 * @param nans how many of the values are NaN. If any is, the bounds mean nothing
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared as a whole, and never changed.
record Bounds(byte[] min, byte[] max, long nans) {
    /** The most bytes of a string that statistics hold. */
    static final int LONGEST = 64;

    /** From the lowest {@code width} bytes of each. */
    static Bounds ofBits(long min, long max, int width) {
        return new Bounds(littleEndian(min, width), littleEndian(max, width), 0);
    }

    static Bounds ofNumbers(Layout layout, long values, int count) {
        int width = layout.width();
        return switch (layout) {
            case F32, F64 -> ofFloats(width, values, count);
            case U32, U64 -> ofUnsigned(width, values, count);
            default -> ofBits(Kernels.min(width, values, count), Kernels.max(width, values, count), width);
        };
    }

    /** @param rows ints that say which of the views, or 0 for the first ones */
    static Bounds ofViews(long views, long rows, int count, Order order) {
        long least = views + 16L * Selection.rowOrIndex(rows, 0);
        long greatest = least;
        for (int i = 1; i < count; i++) {
            long view = views + 16L * Selection.rowOrIndex(rows, i);
            if (order.compareViews(view, greatest) > 0) {
                greatest = view;
            } else if (order.compareViews(view, least) < 0) {
                least = view;
            }
        }
        return new Bounds(start(least), start(greatest), 0);
    }

    Bounds union(Bounds other, Order order) {
        return new Bounds(
                order.compare(min, other.min) <= 0 ? min : other.min,
                order.compare(max, other.max) >= 0 ? max : other.max,
                nans + other.nans);
    }

    /** Bounds of at most about {@link #LONGEST} bytes that enclose these, if there are any. Text stays valid UTF-8. */
    Optional<Bounds> shortened(boolean text) {
        byte[] lower = min.length <= LONGEST ? min : cut(min, text);
        byte[] upper = max.length <= LONGEST ? max : text ? nextText(cut(max, true)) : nextBytes(cut(max, false));
        return Optional.ofNullable(upper).map(found -> new Bounds(lower, found, nans));
    }

    private static byte[] cut(byte[] bytes, boolean text) {
        int length = LONGEST;
        while (text && length > 0 && (bytes[length] & 0xC0) == 0x80) {
            length--;
        }
        return Arrays.copyOf(bytes, length);
    }

    /** A string that is greater than all that start with {@code prefix}. */
    private static byte @Nullable [] nextBytes(byte[] prefix) {
        for (int last = prefix.length - 1; last >= 0; last--) {
            if (++prefix[last] != 0) {
                return Arrays.copyOf(prefix, last + 1);
            }
        }
        return null;
    }

    private static byte @Nullable [] nextText(byte[] prefix) {
        int[] points = new String(prefix, StandardCharsets.UTF_8).codePoints().toArray();
        for (int last = points.length - 1; last >= 0; last--) {
            if (points[last] < Character.MAX_CODE_POINT) {
                points[last] =
                        points[last] + 1 == Character.MIN_SURROGATE ? Character.MAX_SURROGATE + 1 : points[last] + 1;
                return new String(points, 0, last + 1).getBytes(StandardCharsets.UTF_8);
            }
        }
        return null;
    }

    /** The format wants a zero to be negative as the least value, and positive as the greatest. */
    private static Bounds ofFloats(int width, long values, int count) {
        double greatest = Kernels.floatsMax(width, values, count);
        if (Double.isNaN(greatest)) {
            return new Bounds(new byte[width], new byte[width], countNans(width, values, count));
        }
        double least = Kernels.floatsMin(width, values, count);
        return ofBits(bits(least == 0 ? -0.0 : least, width), bits(greatest == 0 ? 0.0 : greatest, width), width);
    }

    private static int countNans(int width, long values, int count) {
        int nans = 0;
        for (int i = 0; i < count; i++) {
            double value = width == Float.BYTES ? Raw.getFloat(values + 4L * i) : Raw.getDouble(values + 8L * i);
            nans += Double.isNaN(value) ? 1 : 0;
        }
        return nans;
    }

    private static long bits(double value, int width) {
        return width == Float.BYTES ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value);
    }

    /** Extending an int's sign keeps its unsigned order, and flipping a long's makes that the signed order. */
    private static Bounds ofUnsigned(int width, long values, int count) {
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            long flipped = Widths.readSigned(values + (long) width * i, width) ^ Long.MIN_VALUE;
            least = Math.min(least, flipped);
            greatest = Math.max(greatest, flipped);
        }
        return ofBits(least ^ Long.MIN_VALUE, greatest ^ Long.MIN_VALUE, width);
    }

    private static byte[] start(long view) {
        return Raw.getBytes(Views.bytes(view), Math.min(Views.length(view), LONGEST + 1));
    }

    private static byte[] littleEndian(long bits, int width) {
        return Arrays.copyOf(
                ByteBuffer.allocate(Long.BYTES)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putLong(bits)
                        .array(),
                width);
    }
}

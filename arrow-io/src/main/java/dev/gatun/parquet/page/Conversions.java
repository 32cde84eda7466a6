package dev.gatun.parquet.page;

import dev.gatun.arrow.array.Corrupt;
import dev.gatun.arrow.array.Utf8Check;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.kernel.Kernels;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Heap;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.parquet.LeafType;
import dev.gatun.type.Lane;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.util.HexFormat;
import java.util.UUID;

/** Turns stored values, whatever their encoding was, into a column of the engine's type. */
final class Conversions {
    private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;
    private static final long MICROSECONDS_A_DAY = 86_400_000_000L;
    private static final int UUID_TEXT_LENGTH = 36;

    private Conversions() {}

    /** From values of one width, or bits, that lie one after another. */
    static FlatColumn ofFixed(LeafType type, Buffer values, Selection wanted, Scratch scratch) {
        int width = type.width();
        Layout layout = switch (type.form()) {
            case BOOLEAN, FLOATING -> Layout.of(type.type());
            case SIGNED -> width == 4 ? Layout.I32 : Layout.I64;
            case UNSIGNED -> width == 8 ? Layout.U64 : type.type() == PrimitiveType.UINTEGER ? Layout.U32 : Layout.I32;
            default -> null;
        };
        if (layout != null) {
            return checkSmallIntegers(new FlatColumn(type.type(), layout, wanted.size(), values, null));
        }
        FlatColumn column = FlatColumn.allocate(type.type(), wanted.size(), scratch);
        if (type.form() == LeafType.Form.DECIMAL_BYTES && width <= 8 && column.layout() == Layout.I64) {
            shortDecimals(values.address(), width, wanted.size(), column.address());
            return column;
        }
        Heap texts = scratch.hold(new Heap(scratch.pool()));
        long rows = wanted.rows();
        for (int i = 0; i < wanted.count(); i++) {
            int row = Selection.row(rows, i);
            convert(type, values.address() + (long) width * row, width, column.address(row), texts);
        }
        return type.form() == LeafType.Form.BYTES
                ? checkText(column.withStrings(values), wanted, false)
                : column.withStrings(texts);
    }

    /** From views into the {@code length} bytes at {@code start}. */
    static FlatColumn ofViews(
            LeafType type, FlatColumn views, Selection wanted, long start, long length, Scratch scratch) {
        boolean isAscii = type.type() == PrimitiveType.VARCHAR && !wanted.isSparse() && Kernels.isAscii(start, length);
        return ofViews(type, views, wanted, isAscii, scratch);
    }

    /** From views whose bytes are followed by padding. */
    static FlatColumn ofViews(LeafType type, FlatColumn views, Selection wanted, boolean isAscii, Scratch scratch) {
        if (type.form() == LeafType.Form.BYTES) {
            return checkText(views.withType(type.type()), wanted, isAscii);
        }
        FlatColumn column = FlatColumn.allocate(type.type(), wanted.size(), scratch);
        Heap texts = scratch.hold(new Heap(scratch.pool()));
        long rows = wanted.rows();
        for (int i = 0; i < wanted.count(); i++) {
            int row = Selection.row(rows, i);
            long view = views.address(row);
            if (!type.isVariable() && Views.length(view) != type.width()) {
                throw Corrupt.data("a value has " + Views.length(view) + " bytes, and its type " + type.width());
            }
            convert(type, Views.bytes(view), Views.length(view), column.address(row), texts);
        }
        return column.withStrings(texts);
    }

    private static void convert(LeafType type, long from, int length, long to, Heap texts) {
        switch (type.form()) {
            case BYTES -> Views.writePadded(to, from, length);
            case DECIMAL_BYTES -> decimal(type.type(), from, length, to);
            case FLOAT16 -> Raw.putFloat(to, Float.float16ToFloat(Raw.getShort(from)));
            case INT96 -> {
                // Spark's own sums wrap around for the last years of its range, and wrapping again undoes that.
                long days = Raw.getInt(from + 8) - JULIAN_DAY_OF_EPOCH;
                Raw.putLong(to, days * MICROSECONDS_A_DAY + Math.floorDiv(Raw.getLong(from), 1000));
            }
            case INTERVAL -> {
                Raw.putLong(to, Raw.getLong(from));
                Raw.putLong(to + 8, Integer.toUnsignedLong(Raw.getInt(from + 8)) * 1_000_000);
            }
            case UUID -> uuid(from, to, texts.allocate(UUID_TEXT_LENGTH));
            default -> throw new IllegalArgumentException(type + " is not made from bytes");
        }
    }

    private static void shortDecimals(long from, int width, int count, long to) {
        int unused = Long.SIZE - Byte.SIZE * width;
        for (int i = 0; i < count; i++) {
            Raw.putLong(to + 8L * i, Long.reverseBytes(Raw.getLong(from + (long) width * i)) >> unused);
        }
    }

    private static void decimal(Type type, long from, int length, long to) {
        if (length == 0) {
            throw Corrupt.data("a decimal has no bytes");
        }
        int used = Math.min(length, 16);
        long first = from + length - used;
        long top = Long.reverseBytes(Raw.getLong(first));
        long low = used <= 8 ? top >> (64 - 8 * used) : Long.reverseBytes(Raw.getLong(first + used - 8));
        long high = used <= 8 ? low >> 63 : top >> (128 - 8 * used);
        boolean fits = type.lane() == Lane.INT128 || high == low >> 63;
        for (long extra = from; extra < first; extra++) {
            fits &= Raw.getByte(extra) == high >> 63;
        }
        if (!fits) {
            throw Corrupt.data("a value has more digits than its type " + type);
        }
        Raw.putLong(to, low);
        if (type.lane() == Lane.INT128) {
            Raw.putLong(to + 8, high);
        }
    }

    private static void uuid(long from, long view, long text) {
        long at = text;
        for (int i = 0; i < 16; i++) {
            if (i >= 4 && i <= 10 && i % 2 == 0) {
                Raw.putByte(at++, (byte) '-');
            }
            Raw.putByte(at++, (byte) HexFormat.of().toHighHexDigit(Raw.getByte(from + i)));
            Raw.putByte(at++, (byte) HexFormat.of().toLowHexDigit(Raw.getByte(from + i)));
        }
        Views.write(view, text, UUID_TEXT_LENGTH);
    }

    private static FlatColumn checkText(FlatColumn column, Selection wanted, boolean isAscii) {
        if (column.type() == PrimitiveType.VARCHAR && !isAscii) {
            long rows = wanted.rows();
            for (int i = 0; i < wanted.count(); i++) {
                if (!Utf8Check.isValidView(column.address(Selection.row(rows, i)))) {
                    throw Corrupt.data("a string is not valid UTF-8");
                }
            }
        }
        return column;
    }

    /** They are stored as ints, and the engine relies on their type's range. */
    private static FlatColumn checkSmallIntegers(FlatColumn column) {
        Layout range = switch (column.type()) {
            case PrimitiveType.TINYINT -> Layout.I8;
            case PrimitiveType.UTINYINT -> Layout.U8;
            case PrimitiveType.SMALLINT -> Layout.I16;
            case PrimitiveType.USMALLINT -> Layout.U16;
            default -> null;
        };
        if (range != null
                && column.size() > 0
                && (Kernels.min(4, column.address(), column.size()) < range.min()
                        || Kernels.max(4, column.address(), column.size()) > range.max())) {
            throw Corrupt.data("a value is out of the range of its type " + column.type());
        }
        return column;
    }
}

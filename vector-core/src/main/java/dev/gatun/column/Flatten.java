package dev.gatun.column;

import dev.gatun.kernel.Kernels;
import dev.gatun.kernel.Membership;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.NestedType;
import dev.gatun.type.Type;
import java.util.function.UnaryOperator;

/** The one step that unwraps, widens and compacts columns, so that loops need know only lanes. */
public final class Flatten {
    private Flatten() {}

    /** The column flat and in lane form, with rows in place and those of {@code selection} defined. */
    public static FlatColumn toLane(Column column, Selection selection, Scratch scratch) {
        return switch (column) {
            case FlatColumn flat -> Widths.convert(flat, Layout.of(flat.type()), selection, scratch);
            case ConstantColumn constant -> repeat(constant, scratch);
            case DictionaryColumn encoded -> decode(encoded, selection, scratch);
            case ListColumn _, StructColumn _ -> Packer.pack(column, selection, scratch);
        };
    }

    /** Only the selected rows, renumbered from 0, in the same layout. Not a copy if all are selected. */
    public static FlatColumn compact(FlatColumn column, Selection selection, Scratch scratch) {
        if (selection.isAll() || column.validity() != null) {
            return selection.isAll() ? column : take(column, selection.rows(), selection.count(), scratch);
        }
        Buffer data = scratch.allocate(column.layout().bytes(selection.count()));
        compact(column.layout(), column.address(), selection, data.address());
        return new FlatColumn(column.type(), column.layout(), selection.count(), data, null, column.strings());
    }

    /** Writes the selected values one after another, into a padded buffer. */
    static void compact(Layout layout, long from, Selection selection, long to) {
        if (selection.isAll()) {
            Raw.copy(from, to, layout.bytes(selection.size()));
        } else if (selection.isSparse() || layout.width() == 0 || layout.width() == 16) {
            gather(layout, from, selection.rows(), selection.count(), to);
        } else {
            Kernels.compress(layout.width(), from, selection.bitmap().address(), selection.size(), to);
        }
    }

    /** The rows at {@code count} int row numbers, in that order and in the same layout. */
    public static FlatColumn take(FlatColumn column, long rows, int count, Scratch scratch) {
        Buffer data = scratch.allocate(column.layout().bytes(count));
        gather(column.layout(), column.address(), rows, count, data.address());
        Buffer validity = Bits.take(column.validity(), rows, count, scratch);
        return new FlatColumn(column.type(), column.layout(), count, data, validity, column.strings());
    }

    /** As {@link #take(FlatColumn, long, int, Scratch)}, for a column of any form. Rows of a nested type must be defined. */
    public static Column takeAny(Column column, long rows, int count, Scratch scratch) {
        return switch (column) {
            case FlatColumn flat when flat.type() instanceof NestedType -> Nested.take(flat, rows, count, scratch);
            case FlatColumn flat -> take(flat, rows, count, scratch);
            case ConstantColumn constant -> new ConstantColumn(constant.value(), count);
            case DictionaryColumn encoded ->
                new DictionaryColumn(take(encoded.codes(), rows, count, scratch), encoded.dictionary());
            case ListColumn list -> Nested.take(list, rows, count, scratch);
            case StructColumn struct -> struct.take(rows, count, scratch);
        };
    }

    /** Writes the values of {@code from} at {@code count} int row numbers, one after another. */
    private static void gather(Layout layout, long from, long rows, int count, long to) {
        switch (layout.width()) {
            case 0 -> Bits.gather(from, rows, count, to);
            case 16 -> {
                for (int i = 0; i < count; i++) {
                    long value = from + 16L * Selection.row(rows, i);
                    Raw.putLong(to + 16L * i, Raw.getLong(value));
                    Raw.putLong(to + 16L * i + 8, Raw.getLong(value + 8));
                }
            }
            default -> Kernels.mover(layout.width()).gather(from, rows, count, to);
        }
    }

    /**
     * Copies the selected values of {@code width} bytes to the same rows of {@code to}, by plain loads and stores.
     *
     * @param constant whether {@code from} has one value for all rows
     */
    public static void copyRows(int width, long from, boolean constant, Selection selection, long to) {
        if (width == 16) {
            copyHalves(from, constant ? 0 : 16, selection.rows(), selection.count(), to);
            copyHalves(from + 8, constant ? 0 : 16, selection.rows(), selection.count(), to + 8);
        } else if (constant) {
            Kernels.mover(width).fillRows(from, selection.rows(), selection.count(), to);
        } else {
            Kernels.mover(width).copyRows(from, selection.rows(), selection.count(), to);
        }
    }

    /** A column of nulls in lane form. */
    public static FlatColumn nulls(Type type, int size, Scratch scratch) {
        return FlatColumn.allocate(type, size, scratch).withValidity(Bits.filled(size, false, scratch));
    }

    /** Half of each 16-byte value. The fewer instructions a row takes, the more cache misses overlap. */
    private static void copyHalves(long from, long stride, long rows, int count, long to) {
        for (int i = 0; i < count; i++) {
            long row = Selection.row(rows, i);
            Raw.putLong(to + 16 * row, Raw.getLong(from + stride * row));
        }
    }

    private static FlatColumn repeat(ConstantColumn constant, Scratch scratch) {
        long firstRow = scratch.allocate(4L * constant.size()).fill(0).address();
        return take(constant.value(), firstRow, constant.size(), scratch);
    }

    private static FlatColumn decode(DictionaryColumn encoded, Selection selection, Scratch scratch) {
        int size = encoded.size();
        if (encoded.dictionary().size() == 0) {
            return nulls(encoded.type(), size, scratch);
        }
        FlatColumn codes = toLane(encoded.codes(), selection, scratch);
        Selection defined = selection.and(codes.validity(), scratch);
        FlatColumn dictionary = encoded.dictionary();
        if (dictionary.layout() == Layout.BIT && dictionary.size() <= Membership.LAST_BIT) {
            return lookUpBits(dictionary, codes, scratch);
        }
        if (!defined.isAll() && dictionary.validity() == null && dictionary.layout() != Layout.BIT) {
            FlatColumn values = FlatColumn.allocate(dictionary.type(), size, scratch);
            lookUp(dictionary, codes.address(), defined.rows(), defined.count(), values.address());
            return values.withValidity(codes.validity()).withStrings(dictionary.strings());
        }
        long entries = defined.isAll() ? codes.address() : zeroUndefined(codes, defined, scratch);
        FlatColumn values = take(dictionary, entries, size, scratch);
        return values.withValidity(Bits.bothValid(values.validity(), codes.validity(), size, scratch));
    }

    /** A condition that was computed once for each entry. */
    private static FlatColumn lookUpBits(FlatColumn dictionary, FlatColumn codes, Scratch scratch) {
        int size = codes.size();
        UnaryOperator<Buffer> byRow =
                bits -> Membership.test(codes.address(), size, 0, dictionary.size() - 1, bits.address(), scratch);
        Buffer validity = dictionary.validity() == null ? null : byRow.apply(dictionary.validity());
        return new FlatColumn(
                dictionary.type(),
                Layout.BIT,
                size,
                byRow.apply(dictionary.data()),
                Bits.bothValid(validity, codes.validity(), size, scratch));
    }

    private static void lookUp(FlatColumn dictionary, long codes, long rows, int count, long to) {
        long from = dictionary.address();
        long width = dictionary.layout().width();
        for (int i = 0; i < count; i++) {
            long row = Selection.row(rows, i);
            long entry = from + width * Raw.getInt(codes + 4 * row);
            if (width == Integer.BYTES) {
                Raw.putInt(to + 4 * row, Raw.getInt(entry));
            } else if (width == Long.BYTES) {
                Raw.putLong(to + 8 * row, Raw.getLong(entry));
            } else {
                Raw.putLong(to + 16 * row, Raw.getLong(entry));
                Raw.putLong(to + 16 * row + 8, Raw.getLong(entry + 8));
            }
        }
    }

    private static long zeroUndefined(FlatColumn codes, Selection defined, Scratch scratch) {
        long safe = scratch.allocate(4L * codes.size()).fill(0).address();
        copyRows(Integer.BYTES, codes.address(), false, defined, safe);
        return safe;
    }
}

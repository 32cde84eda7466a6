package dev.gatun.column;

import dev.gatun.memory.Buffer;
import dev.gatun.memory.Memory;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.NestedType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * The way into columns of nested types. Such a column is <em>open</em> as a {@link ListColumn} or {@link StructColumn},
 * or else holds each value <em>packed</em> in a view (see {@link PackedForm}), as {@link Flatten#toLane} makes it.
 */
public final class Nested {
    private Nested() {}

    /** The column open, with {@code rows} defined. Its children may still be in any form. */
    public static Column open(Column column, Selection rows, Scratch scratch) {
        return isOpen(column) ? column : Unpacker.unpack(Flatten.toLane(column, rows, scratch), rows, scratch);
    }

    /** As {@link #open}, for a list or a map. */
    public static ListColumn openList(Column column, Selection rows, Scratch scratch) {
        return (ListColumn) open(column, rows, scratch);
    }

    public static StructColumn openStruct(Column column, Selection rows, Scratch scratch) {
        return (StructColumn) open(column, rows, scratch);
    }

    public static boolean isOpen(Column column) {
        return column instanceof ListColumn || column instanceof StructColumn;
    }

    /** Whether the column is flat or open, and so tells its nulls without being decoded. */
    public static boolean hasValidity(Column column) {
        return column instanceof FlatColumn || isOpen(column);
    }

    /** Of a column that {@linkplain #hasValidity has one}. */
    public static @Nullable Buffer validity(Column column) {
        return switch (column) {
            case FlatColumn flat -> flat.validity();
            case ListColumn list -> list.validity();
            case StructColumn struct -> struct.validity();
            case ConstantColumn _, DictionaryColumn _ -> throw new IllegalArgumentException("the column is encoded");
        };
    }

    /**
     * The defined rows at {@code count} int row numbers, of open lists or packed values. If a row is taken several times
     * running, as by a join or UNNEST, the result is a dictionary, so that a long list is never copied for each.
     */
    static Column take(Column column, long rows, int count, Scratch scratch) {
        FlatColumn codes = FlatColumn.allocate(PrimitiveType.INTEGER, count, scratch);
        long firsts = scratch.allocate(4L * count).address();
        int runs = 0;
        for (int i = 0; i < count; i++) {
            if (i == 0 || Selection.row(rows, i) != Selection.row(rows, i - 1)) {
                Raw.putInt(firsts + 4L * runs++, Selection.row(rows, i));
            }
            Raw.putInt(codes.address(i), runs - 1);
        }
        Column taken = column instanceof ListColumn list
                ? list.take(firsts, runs, scratch)
                : Flatten.take((FlatColumn) column, firsts, runs, scratch);
        return runs == count
                ? taken
                : new DictionaryColumn(codes, Flatten.toLane(taken, Selection.all(runs, scratch), scratch));
    }

    /** Orders two packed values of {@code type}. */
    public static int compare(Type type, long left, long right) {
        return hasEqualForms(type)
                ? Memory.compare(
                        Views.bytes(left),
                        PackedForm.normalLength(left),
                        Views.bytes(right),
                        PackedForm.normalLength(right))
                : Views.compare(left, right);
    }

    /** A column of any type and form, made null in the rows not set in {@code mask}. An absent mask changes nothing. */
    public static Column nullUnless(@Nullable Buffer mask, Column column, Scratch scratch) {
        if (mask == null) {
            return column;
        }
        int size = column.size();
        return switch (column) {
            case FlatColumn flat -> flat.withValidity(Bits.bothValid(flat.validity(), mask, size, scratch));
            case ListColumn list -> list.withValidity(Bits.bothValid(list.validity(), mask, size, scratch));
            case StructColumn struct -> struct.withValidity(Bits.bothValid(struct.validity(), mask, size, scratch));
            case DictionaryColumn(FlatColumn codes, FlatColumn entries) ->
                new DictionaryColumn(
                        codes.withValidity(Bits.bothValid(codes.validity(), mask, size, scratch)), entries);
            case ConstantColumn constant -> {
                Buffer zeros = scratch.allocate(size).fill(0);
                yield new DictionaryColumn(
                        new FlatColumn(PrimitiveType.INTEGER, Layout.U8, size, zeros, mask), constant.value());
            }
        };
    }

    /** Whether values of a nested type can be equal though their packed bytes differ: it has floats or intervals. */
    public static boolean hasEqualForms(Type type) {
        return type instanceof NestedType nested
                && nested.parts().stream()
                        .anyMatch(part -> part == PrimitiveType.FLOAT
                                || part == PrimitiveType.DOUBLE
                                || part == PrimitiveType.INTERVAL
                                || hasEqualForms(part));
    }

    /** Packed values in the one form that all equal values share, so that bytes decide. Copies only views. */
    public static FlatColumn normal(FlatColumn packed, Selection rows, Scratch scratch) {
        if (!hasEqualForms(packed.type())) {
            return packed;
        }
        Selection defined = rows.and(packed.validity(), scratch);
        Buffer views = scratch.allocate(Layout.VIEW.bytes(packed.size()));
        long numbers = defined.rows();
        for (int i = 0; i < defined.count(); i++) {
            int row = Selection.row(numbers, i);
            long view = packed.address(row);
            Views.write(views.address() + 16L * row, Views.bytes(view), PackedForm.normalLength(view));
        }
        return new FlatColumn(packed.type(), Layout.VIEW, packed.size(), views, packed.validity(), packed.strings());
    }
}

package dev.gatun.column;

import dev.gatun.memory.Buffer;
import dev.gatun.type.NestedType;
import org.jspecify.annotations.Nullable;
import dev.gatun.type.PrimitiveType;
import dev.gatun.memory.Scratch;
import dev.gatun.type.Type;
/**
 * The way into columns of nested types. Such a column is <em>open</em> as a {@link ListColumn} or {@link StructColumn},
 * or else holds each value <em>packed</em> in a view (see {@link PackedForm}), as {@link Flatten#toLane} makes it.
 */
public final class Nested {
    private Nested() {}

    /** The column open, with {@code rows} defined. Its children may still be in any form. */
    public static Column open(Column column, Selection rows, Scratch scratch) {
        return column instanceof ListColumn || column instanceof StructColumn
                ? column
                : Unpacker.unpack(Flatten.toLane(column, rows, scratch), rows, scratch);
    }

    /** As {@link #open}, for a list or a map. */
    public static ListColumn openList(Column column, Selection rows, Scratch scratch) {
        return (ListColumn) open(column, rows, scratch);
    }

    public static StructColumn openStruct(Column column, Selection rows, Scratch scratch) {
        return (StructColumn) open(column, rows, scratch);
    }

    /** The column packed if it is open, and otherwise as it is: flat, constant or a dictionary. */
    public static Column closed(Column column, Selection rows, Scratch scratch) {
        return column instanceof ListColumn || column instanceof StructColumn
                ? Packer.pack(column, rows, scratch)
                : column;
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
                new DictionaryColumn(codes.withValidity(Bits.bothValid(codes.validity(), mask, size, scratch)), entries);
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

package dev.gatun.arrow.array;

import static java.util.Objects.requireNonNull;

import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.DictionaryColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.column.Widths;
import dev.gatun.kernel.Kernels;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * Turns a range of an Arrow array into a column. The array's owner may change it at any time, so whatever decides
 * an address is read once, checked and kept in the engine's memory. Only selected rows that are not null can fail.
 */
final class ArrayDecoder {
    private ArrayDecoder() {}

    /** The {@code selection.size()} rows from {@code offset}. */
    static Column decode(ArrowArray array, long offset, Selection selection, Scratch scratch) {
        int size = selection.size();
        if (offset + size > array.length()) {
            throw Corrupt.data(
                    "an array has %d values, and its parent needs %d".formatted(array.length(), offset + size));
        }
        if (size == 0) {
            return Flatten.nulls(array.encoding().type(), 0, scratch);
        }
        Buffer validity = array.validity() == null ? null : copyBits(array.validity(), offset, size, scratch);
        Range range = new Range(array, offset, selection, validity, scratch);
        return switch (array.encoding()) {
            case Encoding.Nulls _ -> Flatten.nulls(PrimitiveType.NULL, size, scratch);
            case Encoding.Plain(Type type, Layout layout)
            when layout == Layout.I128 && Layout.of(type) != layout && range.isMapped() -> MappedDecimals.decode(range);
            case Encoding.Plain(Type type, Layout layout) -> {
                Buffer data = layout == Layout.BIT
                        ? copyBits(array.values(), offset, size, scratch)
                        : range.values(layout.width());
                yield new FlatColumn(type, layout, size, data, validity);
            }
            case Encoding.Converted converted -> convert(range, converted);
            case Encoding.Offsets offsets -> OffsetStrings.decode(range, offsets.width());
            case Encoding.Viewed _ -> ViewStrings.decode(range);
            case Encoding.FixedBinary binary -> fixedBinary(range, binary.width());
            case Encoding.Coded coded -> coded(range, coded.index());
            case Encoding.Lists lists -> NestedArrays.list(range, lists);
            case Encoding.Fields fields -> NestedArrays.struct(range, fields.type());
            case Encoding.Runs _ -> NestedArrays.runs(range);
            case Encoding.Opaque opaque -> throw new IllegalArgumentException(opaque.type() + " cannot be read");
        };
    }

    private static Buffer copyBits(Buffer bits, long offset, int size, Scratch scratch) {
        Buffer copy = scratch.allocate(Bits.bytes(size));
        Buffer bytes = Range.readable(bits.slice(offset / 8, Math.ceilDiv(offset % 8 + size, 8)), scratch);
        Bits.copy(bytes.address(), offset % 8, copy.address(), 0, size);
        return copy;
    }

    private static FlatColumn convert(Range range, Encoding.Converted encoding) {
        FlatColumn column = range.allocate();
        Selection defined = range.defined();
        long rows = defined.rows();
        long from = range.values(encoding.width()).address();
        for (int i = 0; i < defined.count(); i++) {
            int row = Selection.row(rows, i);
            encoding.conversion().convert(from + (long) row * encoding.width(), column.address(row));
        }
        return column;
    }

    private static FlatColumn fixedBinary(Range range, int width) {
        FlatColumn column = range.allocate();
        Selection defined = range.defined();
        long rows = defined.rows();
        Buffer values = range.values(width);
        long from = values.address();
        long views = column.address();
        for (int i = 0; i < defined.count(); i++) {
            long row = Selection.row(rows, i);
            Views.write(views + row * Views.BYTES, from + row * width, width);
        }
        return column.withStrings(values);
    }

    private static DictionaryColumn coded(Range range, Layout index) {
        Dictionary.Version version = requireNonNull(range.array().dictionary());
        FlatColumn codes = range.selection().isSparse() ? null : allCodes(range, index, version.size());
        return new DictionaryColumn(
                codes != null ? codes : definedCodes(range, index, version.size()),
                version.dictionary().lend(range.scratch()));
    }

    /** Null if any code, even one that does not count, is out of range or has its sign bit set. */
    private static @Nullable FlatColumn allCodes(Range range, Layout index, int entries) {
        int size = range.size();
        int width = index.width();
        Buffer copy = ArrowArray.copy(
                range.array().values().slice(index.bytes(range.offset()), index.bytes(size)), range.scratch());
        if (Kernels.min(width, copy.address(), size) < 0 || Kernels.max(width, copy.address(), size) >= entries) {
            return null;
        }
        FlatColumn codes = new FlatColumn(PrimitiveType.INTEGER, index, size, copy, range.validity());
        return width < Integer.BYTES ? codes : Widths.convert(codes, Layout.I32, range.selection(), range.scratch());
    }

    private static FlatColumn definedCodes(Range range, Layout index, int entries) {
        FlatColumn codes = FlatColumn.allocate(PrimitiveType.INTEGER, range.size(), range.scratch());
        Selection defined = range.defined();
        long rows = defined.rows();
        int width = index.width();
        long mask = Widths.mask(index);
        long from = range.values(width).address();
        long to = codes.address();
        for (int i = 0; i < defined.count(); i++) {
            long row = Selection.row(rows, i);
            long code = Widths.readSigned(from + row * width, width) & mask;
            if (code < 0 || code >= entries) {
                throw range.corrupt(row, "code " + code + " is outside its dictionary of " + entries + " entries");
            }
            Raw.putInt(to + 4 * row, (int) code);
        }
        return codes.withValidity(range.validity());
    }
}

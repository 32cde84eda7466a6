package dev.gatun.lines;

import dev.gatun.column.Column;
import dev.gatun.column.ConstantColumn;
import dev.gatun.column.DictionaryColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.scalar.Zone;
import dev.gatun.text.TextFormatter;
import dev.gatun.type.OpaqueType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Makes the text of one column's values, as it is to stand in a file. Thread-safe. */
@FunctionalInterface
public interface Cells {
    /** A VARCHAR column in lane form, defined for {@code rows}, and null where {@code column} is. */
    FlatColumn encode(Column column, Selection rows, Scratch scratch);

    /** The cells of a flat type. */
    static Cells of(TextFormatter formatter) {
        return (column, rows, scratch) -> formatter.format(Flatten.toLane(column, rows, scratch), rows, scratch);
    }

    /** As a cast to VARCHAR writes a column's values, or its refusal by name. */
    static Cells cast(String name, Type type, Zone zone) {
        if (type instanceof OpaqueType) {
            throw new GatunException(
                    ErrorCode.UNSUPPORTED, "column \"" + name + "\" is " + type + ", which cannot be written as text");
        }
        return type == PrimitiveType.VARCHAR ? Flatten::toLane : of(TextFormatter.of(type, zone));
    }

    /** These cells with their text rewritten. */
    default Cells then(TextFormatter rewrite) {
        return (column, rows, scratch) -> rewrite.format(encode(column, rows, scratch), rows, scratch);
    }

    /** The cells that stand in the file: none is null, and a small dictionary's entries are each encoded once. */
    default Cells orElse(String nullText) {
        return (given, rows, scratch) -> {
            Column column = FewValues.encode(given, rows, scratch);
            Column cells = switch (column) {
                case ConstantColumn(FlatColumn value, int size) -> new ConstantColumn(encodeAll(value, scratch), size);
                case DictionaryColumn(FlatColumn codes, FlatColumn entries)
                when entries.size() <= rows.count() -> new DictionaryColumn(codes, encodeAll(entries, scratch));
                default -> encode(column, rows, scratch);
            };
            FlatColumn flat = Flatten.toLane(cells, rows, scratch);
            Buffer validity = flat.validity();
            return validity == null ? flat : overwrite(flat, rows.andNot(validity, scratch), nullText, scratch);
        };
    }

    private FlatColumn encodeAll(FlatColumn values, Scratch scratch) {
        return encode(values, Selection.all(values.size(), scratch), scratch);
    }

    /** A copy of the cells, with no nulls, in which {@code rows} have other text. */
    static FlatColumn overwrite(FlatColumn cells, Selection rows, String replacement, Scratch scratch) {
        byte[] text = replacement.getBytes(StandardCharsets.UTF_8);
        Buffer bytes = scratch.allocate(text.length);
        Raw.putBytes(bytes.address(), text);
        long view = scratch.allocate(Views.BYTES).address();
        Views.write(view, bytes.address(), text.length);
        FlatColumn filled = FlatColumn.allocate(PrimitiveType.VARCHAR, cells.size(), scratch);
        Raw.copy(cells.address(), filled.address(), filled.data().size());
        Flatten.copyRows(Views.BYTES, view, true, rows, filled.address());
        return filled.withStrings(Retained.all(List.of(cells.strings(), bytes)));
    }
}

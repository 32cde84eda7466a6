package dev.gatun.json;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.ListColumn;
import dev.gatun.column.Nested;
import dev.gatun.column.Output;
import dev.gatun.column.Selection;
import dev.gatun.column.StructColumn;
import dev.gatun.column.Views;
import dev.gatun.lines.Cells;
import dev.gatun.lines.Template;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.scalar.ExactTypes;
import dev.gatun.scalar.Zone;
import dev.gatun.text.Ascii;
import dev.gatun.text.JsonText;
import dev.gatun.type.DecimalType;
import dev.gatun.type.Field;
import dev.gatun.type.ListType;
import dev.gatun.type.MapType;
import dev.gatun.type.NestedType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.StructType;
import dev.gatun.type.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Makes the JSON text of columns, from the leaves up.
 *
 * @param quoteNonFinite whether NaN and the infinities are strings, as strict parsers need, rather than bare words
 */
record JsonCells(Zone zone, boolean quoteNonFinite) {
    private static final Template ENTRY = new Template(List.of("", ":", ""));

    /** @param column its name, for errors */
    Cells of(String column, Type type) {
        Cells cells = switch (type) {
            case StructType struct -> struct(column, struct);
            case ListType list -> collection('[', of(column, list.element()), ']');
            case MapType map -> collection('{', entry(column, map), '}');
            case PrimitiveType.FLOAT, PrimitiveType.DOUBLE ->
                Cells.cast(column, type, zone).then(this::floating);
            case DecimalType decimal
            when decimal.scale() == decimal.precision() ->
                Cells.cast(column, type, zone).then(JsonCells::fraction);
            case Type _
            when type == PrimitiveType.BOOLEAN || ExactTypes.isExact(type) -> Cells.cast(column, type, zone);
            default -> string(column, type);
        };
        return cells.orElse("null");
    }

    /** An object with these keys, and {@code end} after it. */
    static Template object(List<String> names, String end) {
        List<String> pieces = new ArrayList<>();
        for (String key : distinct(names)) {
            pieces.add((pieces.isEmpty() ? "{\"" : ",\"") + escaped(key) + "\":");
        }
        pieces.add((pieces.isEmpty() ? "{}" : "}") + end);
        return new Template(pieces);
    }

    private Cells string(String column, Type type) {
        Cells text = type instanceof NestedType ? of(column, type) : Cells.cast(column, type, zone);
        return text.then(JsonCells::quote);
    }

    private Cells struct(String column, StructType type) {
        return fields(
                object(type.fields().stream().map(Field::name).toList(), ""),
                type.parts().stream().map(part -> of(column, part)).toList());
    }

    private Cells entry(String column, MapType type) {
        return fields(ENTRY, List.of(string(column, type.key()), of(column, type.value())));
    }

    private static Cells fields(Template template, List<Cells> fields) {
        return (column, rows, scratch) -> {
            StructColumn struct = Nested.openStruct(column, rows, scratch);
            Selection defined = rows.and(struct.validity(), scratch);
            return template.fill(fields, struct::child, defined, scratch)
                    .cells()
                    .withValidity(struct.validity());
        };
    }

    private static Cells collection(char open, Cells element, char close) {
        return (column, rows, scratch) -> {
            ListColumn list = Nested.openList(column, rows, scratch);
            Selection defined = rows.and(list.validity(), scratch);
            Selection inner = list.elements(rows, scratch);
            FlatColumn elements = element.encode(list.child(), inner, scratch);
            Buffer text =
                    scratch.allocate(Template.totalLength(elements, inner) + inner.count() + 2L * defined.count());
            FlatColumn cells = FlatColumn.allocate(PrimitiveType.VARCHAR, list.size(), scratch);
            long at = text.address();
            for (int index = 0; index < defined.count(); index++) {
                int row = Selection.row(defined.rows(), index);
                long start = at;
                at = Ascii.put(at, open);
                for (int each = list.start(row); each < list.end(row); each++) {
                    at = Template.put(at == start + 1 ? at : Ascii.put(at, ','), elements.address(each));
                }
                at = Ascii.put(at, close);
                Template.setCell(cells, row, start, at);
            }
            return cells.withValidity(list.validity()).withStrings(text);
        };
    }

    private static void quote(FlatColumn texts, int row, Output out) {
        int length = Views.length(texts.address(row));
        long start = out.reserve((long) JsonText.LONGEST_ESCAPE * length + 2);
        Ascii.commit(start, JsonText.quote(Views.bytes(texts.address(row)), length, start), out);
    }

    private void floating(FlatColumn texts, int row, Output out) {
        long text = Views.bytes(texts.address(row));
        int length = Views.length(texts.address(row));
        if (Raw.getByte(text + length - 1) <= '9') {
            out.slice(text, length);
        } else if (quoteNonFinite) {
            quote(texts, row, out);
        } else {
            String word = switch (Raw.getByte(text)) {
                case 'n' -> "NaN";
                case '-' -> "-Infinity";
                default -> "Infinity";
            };
            out.string(word.getBytes(StandardCharsets.UTF_8));
        }
    }

    /** JSON wants a zero before the point. */
    private static void fraction(FlatColumn texts, int row, Output out) {
        long text = Views.bytes(texts.address(row));
        int length = Views.length(texts.address(row));
        int sign = Raw.getByte(text) == '-' ? 1 : 0;
        long start = out.reserve(length + 1L);
        Raw.copy(text + sign, Ascii.put(start, sign == 1 ? "-0" : "0"), (long) length - sign);
        out.commit(length + 1);
    }

    private static String escaped(String text) {
        return new String(JsonStringEncoder.getInstance().quoteAsString(text));
    }

    /** Readers keep one value of a repeated key, so a repeated name gets a suffix. */
    private static List<String> distinct(List<String> names) {
        Set<String> taken = new HashSet<>(names);
        Map<String, Integer> lastSuffixes = new HashMap<>();
        List<String> keys = new ArrayList<>();
        for (String name : names) {
            String key = name;
            if (lastSuffixes.putIfAbsent(name, 0) != null) {
                do {
                    key = name + "_" + lastSuffixes.merge(name, 1, Integer::sum);
                } while (!taken.add(key));
            }
            keys.add(key);
        }
        return keys;
    }
}

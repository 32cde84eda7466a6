package dev.gatun.cli;

import dev.gatun.DataFrame;
import dev.gatun.Expr;
import dev.gatun.Expressions;
import java.util.stream.IntStream;
import dev.gatun.type.NestedType;
import dev.gatun.RowCursor;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import dev.gatun.type.Type;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One array of objects, an object to a line. Numbers, booleans and nested values are bare, and all else is a string. */
final class JsonPrinter implements Printer {
    private static final Cell.Escapes ESCAPES = escapes();
    private static final byte[] NULL = "null".getBytes(StandardCharsets.UTF_8);

    private final List<Type> types;
    /** What comes before each column's value. */
    private final List<byte[]> keys = new ArrayList<>();

    private final Stdout out;
    private final Cell cell = new Cell();
    private boolean empty = true;

    JsonPrinter(Schema schema, Stdout out) throws IOException {
        this.types = schema.types();
        this.out = out;
        ByteArrayOutputStream key = new ByteArrayOutputStream();
        Stdout keyOut = new Stdout(key);
        for (String name : distinct(schema.names())) {
            keyOut.write(keys.isEmpty() ? '{' : ',');
            cell.set(name);
            cell.writeQuoted(ESCAPES, keyOut);
            keyOut.write(':');
            keyOut.flush();
            keys.add(key.toByteArray());
            key.reset();
        }
    }

    /** The rows as this printer takes them. */
    static DataFrame withNestedAsJson(DataFrame rows) {
        List<Type> types = rows.schema().types();
        if (types.stream().noneMatch(NestedType.class::isInstance)) {
            return rows;
        }
        String[] names = IntStream.range(0, types.size()).mapToObj(index -> "c" + index).toArray(String[]::new);
        return rows.as("result", names)
                .select(IntStream.range(0, names.length)
                        .mapToObj(index -> types.get(index) instanceof NestedType
                                ? Expressions.call("to_json", Expressions.col(names[index]))
                                : Expressions.col(names[index]))
                        .toArray(Expr[]::new));
    }

    @Override
    public void begin() throws IOException {
        out.write('[');
    }

    @Override
    public void row(RowCursor row) throws IOException {
        if (!empty) {
            out.write(',');
        }
        out.write('\n');
        empty = false;
        for (int column = 0; column < types.size(); column++) {
            out.write(keys.get(column));
            if (row.isNull(column)) {
                out.write(NULL);
                continue;
            }
            cell.read(row, column);
            if (types.get(column) instanceof NestedType) {
                cell.write(out);
            } else if (isBare(types.get(column))) {
                cell.writeWithLeadingZero(out);
            } else {
                cell.writeQuoted(ESCAPES, out);
            }
        }
        out.write('}');
    }

    @Override
    public void end() throws IOException {
        out.write(empty ? "]\n" : "\n]\n");
    }

    /** JSON has no NaN or infinity, which are the only numbers whose text does not end in a digit. */
    private boolean isBare(Type type) {
        return type == PrimitiveType.BOOLEAN || (Printer.isNumber(type) && Character.isDigit(cell.last()));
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

    private static Cell.Escapes escapes() {
        Cell.Escapes escapes = new Cell.Escapes();
        for (char control = 0; control < ' '; control++) {
            escapes.add(control, "\\u" + HexFormat.of().toHexDigits(control));
        }
        return escapes.add('"', "\\\"")
                .add('\\', "\\\\")
                .add('\n', "\\n")
                .add('\r', "\\r")
                .add('\t', "\\t");
    }
}

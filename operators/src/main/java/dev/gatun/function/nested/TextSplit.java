package dev.gatun.function.nested;

import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.ListColumn;
import dev.gatun.column.Selection;
import dev.gatun.column.StructColumn;
import dev.gatun.column.Values;
import dev.gatun.column.Views;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.ColumnFunction;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.ListType;
import dev.gatun.type.MapType;
import dev.gatun.type.NestedType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.StructType;
import dev.gatun.type.Value;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the outermost level of what {@link TextJoin} writes, and leaves what is inside it as text.
 *
 * @param type has the shape of {@code target}, with VARCHAR for each part
 * @param orNull whether text of another shape gives null, and is no error
 */
public record TextSplit(NestedType type, NestedType target, boolean orNull) implements ColumnFunction {
    private static final Value NULL = new Value.Null(PrimitiveType.VARCHAR);
    private static final int LONGEST_SHOWN = 60;

    @Override
    public String name() {
        return orNull ? "TRY_CAST" : "CAST";
    }

    @Override
    public boolean canFail() {
        return !orNull;
    }

    static boolean isSpace(int character) {
        return character == ' ' || (character >= '\t' && character <= '\r');
    }

    @Override
    public Column apply(List<Column> arguments, Selection rows, UnaryOperator<Batch> inner, Scratch scratch) {
        FlatColumn texts = Flatten.toLane(arguments.getFirst(), rows, scratch);
        long defined = rows.and(texts.validity(), scratch).bitmap().address();
        int width = type.parts().size();
        List<List<Value>> parts =
                Stream.<List<Value>>generate(ArrayList::new).limit(width).toList();
        Buffer validity = Bits.filled(rows.size(), false, scratch);
        Buffer offsets = scratch.allocate(4L * rows.size() + 4).fill(0);
        int count = 0;
        for (int row = 0; row < rows.size(); row++) {
            List<Value> values = Bits.get(defined, row) ? read(Views.toArray(texts.address(row))) : null;
            Bits.set(validity.address(), row, values != null);
            if (values == null) {
                values = Collections.nCopies(type instanceof StructType ? width : 0, NULL);
            }
            for (int index = 0; index < values.size(); index++) {
                parts.get(index % width).add(values.get(index));
            }
            count = ListColumn.offset((long) count + values.size() / Math.max(width, 1));
            Raw.putInt(offsets.address() + 4L * row + 4, count);
        }
        IntFunction<Column> part = index -> Values.toColumn(PrimitiveType.VARCHAR, parts.get(index), scratch);
        return switch (type) {
            case StructType struct -> new StructColumn(struct, rows.size(), validity, part);
            case ListType list -> new ListColumn(list, rows.size(), offsets, validity, part.apply(0));
            case MapType map ->
                new ListColumn(map, rows.size(), offsets, validity, new StructColumn(map.element(), count, null, part));
        };
    }

    private @Nullable List<Value> read(byte[] bytes) {
        String text = new String(bytes, StandardCharsets.UTF_8);
        List<Value> values = new Cursor(text.strip()).read();
        if (values == null && !orNull) {
            String shown = text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "..." : text;
            throw new GatunException(ErrorCode.CONVERSION, "cannot cast '" + shown + "' to " + target);
        }
        return values;
    }

    /** Each method gives null if the text has the wrong shape. */
    private final class Cursor {
        private final String text;
        private final int end;
        private int at = 1;

        Cursor(String text) {
            this.text = text;
            this.end = text.length() - 1;
        }

        /** A list's elements, a map's keys and values in turn, or a struct's fields in the order of its type. */
        @Nullable
        List<Value> read() {
            String brackets = type instanceof ListType ? "[]" : "{}";
            if (end < 1 || text.charAt(0) != brackets.charAt(0) || text.charAt(end) != brackets.charAt(1)) {
                return null;
            }
            List<Value> values = new ArrayList<>();
            if (type instanceof StructType struct) {
                values.addAll(Collections.nCopies(struct.fields().size(), NULL));
            }
            boolean sound = true;
            for (boolean empty = text.substring(1, end).isBlank(); sound && !empty && at <= end; ) {
                sound = readItem(values);
            }
            return sound ? values : null;
        }

        private boolean readItem(List<Value> values) {
            Value key = type instanceof ListType ? NULL : until(type instanceof MapType ? '=' : ':');
            Value value = key == null || at > end ? null : until(',');
            if (key == null || value == null) {
                return false;
            }
            if (type instanceof StructType struct) {
                int field = key instanceof Value.Bytes name ? struct.indexOf(name.text()) : -1;
                if (field >= 0) {
                    values.set(field, value);
                }
                return field >= 0;
            }
            if (type instanceof MapType) {
                values.add(key);
            }
            return values.add(value);
        }

        /** The text up to the next {@code stop} outside quotes and brackets. Quotes outside brackets are taken off. */
        private @Nullable Value until(char stop) {
            StringBuilder value = new StringBuilder();
            int kept = 0;
            int depth = 0;
            char quote = 0;
            boolean quoted = false;
            for (; at < end && (quote != 0 || depth > 0 || text.charAt(at) != stop); at++) {
                char next = text.charAt(at);
                boolean isQuote = quote == 0 ? next == '\'' || next == '"' : next == quote;
                if (next == '\\' && quote != 0 && at + 1 < end) {
                    value.append(depth > 0 ? "\\" : "").append(text.charAt(++at));
                } else if (isQuote) {
                    quote = quote == 0 ? next : 0;
                    quoted = true;
                    value.append(depth > 0 ? String.valueOf(next) : "");
                } else if (quote != 0 || !isSpace(next) || !value.isEmpty()) {
                    depth += quote != 0 ? 0 : "[{(".indexOf(next) >= 0 ? 1 : "]})".indexOf(next) >= 0 ? -1 : 0;
                    value.append(next);
                }
                kept = quote != 0 || !isSpace(next) ? value.length() : kept;
            }
            at++;
            if (quote != 0 || depth != 0) {
                return null;
            }
            String result = value.substring(0, kept);
            return !quoted && result.equalsIgnoreCase("null") ? NULL : Value.of(result);
        }
    }
}

package dev.gatun.function.nested;

import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.ListColumn;
import dev.gatun.column.Nested;
import dev.gatun.column.Output;
import dev.gatun.column.Selection;
import dev.gatun.column.StructColumn;
import dev.gatun.column.Views;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.ColumnFunction;
import dev.gatun.function.text.Utf8;
import dev.gatun.memory.Heap;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.scalar.ExactTypes;
import dev.gatun.text.Ascii;
import dev.gatun.text.JsonText;
import dev.gatun.type.Field;
import dev.gatun.type.ListType;
import dev.gatun.type.MapType;
import dev.gatun.type.NestedType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.StructType;
import dev.gatun.type.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Writes a nested value as DuckDB does, once what is directly inside it is text: {@code [1, 2]}, {@code {'a': 1}} or
 * {@code {a=1}}.
 *
 * @param source the type before its parts became text. Those that were nested are never quoted
 * @param json whether to write JSON instead, in which a map is an object whose keys are text
 */
public record TextJoin(NestedType source, boolean json) implements ColumnFunction {
    private static final String SPECIAL = "\"'(),:=[]{}";

    private static final int NULL_IN_LOWER_CASE = 'n' | 'u' << 8 | 'l' << 16 | 'l' << 24;

    @Override
    public String name() {
        return json ? "to_json" : "CAST";
    }

    @Override
    public Type type() {
        return PrimitiveType.VARCHAR;
    }

    @Override
    public Column apply(List<Column> arguments, Selection rows, UnaryOperator<Batch> inner, Scratch scratch) {
        Column open = Nested.open(arguments.getFirst(), rows, scratch);
        Selection defined = rows.and(Nested.validity(open), scratch);
        ListColumn lists = open instanceof ListColumn list ? list : null;
        Selection items = lists == null ? defined : lists.elements(defined, scratch);
        List<Part> parts = parts(lists == null ? open : lists.child(), items, scratch);
        FlatColumn result = FlatColumn.allocate(type(), rows.size(), scratch);
        Heap heap = scratch.hold(new Heap(scratch.pool()));
        for (int i = 0; i < defined.count(); i++) {
            int row = Selection.row(defined.rows(), i);
            int start = lists == null ? row : lists.start(row);
            int end = lists == null ? row + 1 : lists.end(row);
            long text = heap.reserve(longest(parts, start, end));
            long length = write(parts, start, end, text) - text;
            if (length > Integer.MAX_VALUE) {
                throw new GatunException(ErrorCode.LIMIT_EXCEEDED, "the text of a " + source + " exceeds 2 GB");
            }
            Views.write(result.address(row), text, (int) length);
            heap.commit(length);
        }
        return result.withValidity(Nested.validity(open)).withStrings(heap);
    }

    /** One column of texts, each of which follows {@code before}. */
    private record Part(byte[] before, FlatColumn texts, Type type) {}

    private List<Part> parts(Column inside, Selection items, Scratch scratch) {
        List<Type> types = source.parts();
        StructColumn struct = source instanceof ListType ? null : Nested.openStruct(inside, items, scratch);
        List<Part> parts = new ArrayList<>();
        for (int index = 0; index < types.size(); index++) {
            String before = index == 0 ? "" : json ? ":" : "=";
            if (source instanceof StructType(List<Field> fields)) {
                before = (index == 0 ? "" : separator())
                        + quoted(fields.get(index).name(), scratch)
                        + (json ? ":" : ": ");
            }
            Type type = json && source instanceof MapType && index == 0 ? PrimitiveType.VARCHAR : types.get(index);
            FlatColumn texts = Flatten.toLane(struct == null ? inside : struct.child(index), items, scratch);
            parts.add(new Part(before.getBytes(StandardCharsets.UTF_8), texts, type));
        }
        return parts;
    }

    private static long longest(List<Part> parts, int start, int end) {
        long size = "[]".length();
        for (Part part : parts) {
            for (int item = start; item < end; item++) {
                long length = part.texts.isNull(item) ? 0 : Views.length(part.texts.address(item));
                size += part.before.length + JsonText.LONGEST_ESCAPE * length + ", NULL".length();
            }
        }
        return size;
    }

    private long write(List<Part> parts, int start, int end, long to) {
        long at = Ascii.put(to, source instanceof ListType ? '[' : '{');
        for (int item = start; item < end; item++) {
            if (item != start) {
                at = Ascii.put(at, ',');
                at = json ? at : Ascii.put(at, ' ');
            }
            for (int index = 0; index != parts.size(); index++) {
                Part part = parts.get(index);
                for (byte next : part.before) {
                    Raw.putByte(at++, next);
                }
                at = part.texts.isNull(item)
                        ? put(json ? "null" : "NULL", at)
                        : put(part.texts.address(item), part.type, at);
            }
        }
        return Ascii.put(at, source instanceof ListType ? ']' : '}');
    }

    private String separator() {
        return json ? "," : ", ";
    }

    /** A value of {@code type}, which is not nested, from its text to JSON. */
    public static void scalar(Type type, long text, int length, Output out) {
        long start = out.reserve((long) JsonText.LONGEST_ESCAPE * length + 2);
        Ascii.commit(start, putJson(type, text, length, start), out);
    }

    private long put(long view, Type type, long to) {
        if (type instanceof NestedType || (json && ExactTypes.isInteger(type))) {
            return Views.copyPadded(view, to);
        }
        long text = Views.bytes(view);
        int length = Views.length(view);
        if (json) {
            return putJson(type, text, length, to);
        }
        return needsQuotes(text, length) ? putQuoted(text, length, to) : Views.copyPadded(view, to);
    }

    private static long putJson(Type type, long text, int length, long to) {
        if (!isBare(type, text, length)) {
            return JsonText.quote(text, length, to);
        }
        // A decimal that is all fraction starts at its point, which JSON does not allow.
        int sign = Raw.getByte(text) == '-' ? 1 : 0;
        long at = put(sign == 0 ? "" : "-", to);
        return Utf8.copyPadded(text + sign, put(Raw.getByte(text + sign) == '.' ? "0" : "", at), length - sign);
    }

    /** JSON has no NaN or infinity, which are the only numbers whose text does not end in a digit. */
    private static boolean isBare(Type type, long text, int length) {
        return type == PrimitiveType.BOOLEAN
                || (ExactTypes.isNumber(type) && Character.isDigit(Raw.getByte(text + length - 1)));
    }

    private String quoted(String name, Scratch scratch) {
        byte[] bytes = name.getBytes(StandardCharsets.UTF_8);
        long plain = scratch.allocate((JsonText.LONGEST_ESCAPE + 1L) * bytes.length + 2)
                .address();
        Raw.putBytes(plain, bytes);
        long start = plain + bytes.length;
        return new String(
                Raw.getBytes(start, (int) (putQuoted(plain, bytes.length, start) - start)), StandardCharsets.UTF_8);
    }

    private long putQuoted(long text, int length, long to) {
        if (json) {
            return JsonText.quote(text, length, to);
        }
        long at = put("'", to);
        for (int i = 0; i < length; i++) {
            byte next = Raw.getByte(text + i);
            at = put(next == '\'' || next == '\\' ? "\\" : "", at);
            Raw.putByte(at++, next);
        }
        return put("'", at);
    }

    private static boolean needsQuotes(long text, int length) {
        if (length == 0
                || TextSplit.isSpace(Raw.getByte(text))
                || TextSplit.isSpace(Raw.getByte(text + length - 1))
                || (length == 4 && (Raw.getInt(text) | 0x2020_2020) == NULL_IN_LOWER_CASE)) {
            return true;
        }
        for (int i = 0; i < length; i++) {
            byte next = Raw.getByte(text + i);
            if (next == '\\' || SPECIAL.indexOf(next) >= 0) {
                return true;
            }
        }
        return false;
    }

    private static long put(String ascii, long to) {
        return Ascii.put(to, ascii);
    }
}

package dev.gatun.function.json;

import dev.gatun.column.Output;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.function.text.Utf8;
import dev.gatun.memory.Raw;
import dev.gatun.scalar.ExactTypes;
import dev.gatun.text.Ascii;
import dev.gatun.type.ListType;
import dev.gatun.type.NestedType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The functions that say something of the value at one path. Where there is none they give null. */
public final class Extraction {
    /** How a value is given as text. All but the first two give null for JSON's null. */
    public enum Form {
        JSON,
        TYPE,
        /** A string's own characters, and anything else as JSON. */
        TEXT,
        /** As JSON, but null for an array or object. */
        SCALAR
    }

    private static final byte[] GREATEST = "18446744073709551615".getBytes(StandardCharsets.UTF_8);
    private static final byte[] LEAST = "-9223372036854775808".getBytes(StandardCharsets.UTF_8);

    private Extraction() {}

    public static void text(
            JsonDocument document, Form form, long text, int length, long path, int pathLength, Output out) {
        write(document.tape, document.find(text, length, path, pathLength), form, out);
    }

    /** The text to cast to a number or a BOOLEAN. A boolean is 0 or 1, and a fraction rounds to an integer as a DOUBLE does. */
    public static void number(JsonDocument document, Type target, long text, int length, Output out) {
        JsonTape tape = document.tape;
        document.read(text, length);
        byte first = tape.first(0);
        if (first == 't' || first == 'f') {
            word(first == 't' ? "1" : "0", out);
        } else if (first == '"' || tape.isContainer(0) || Raw.getByte(tape.end(0) - 1) > '9') {
            write(tape, 0, Form.TEXT, out);
        } else if (target == PrimitiveType.BOOLEAN || (tape.isMarked(0) && ExactTypes.isInteger(target))) {
            double value = Double.parseDouble(Utf8.string(tape.start(0), (int) (tape.end(0) - tape.start(0))));
            word(
                    target == PrimitiveType.BOOLEAN ? Boolean.toString(value != 0) : Double.toString(Math.rint(value)),
                    out);
        } else if (tape.isMarked(0)) {
            out.slice(tape.inText(tape.start(0)), (int) (tape.end(0) - tape.start(0)));
        } else {
            Minified.write(tape, 0, out);
        }
    }

    private static void word(String ascii, Output out) {
        Ascii.put(out.reserve(ascii.length()), ascii);
        out.commit(ascii.length());
    }

    private static void write(JsonTape tape, int node, Form form, Output out) {
        if (node != JsonTape.NONE && form == Form.TYPE) {
            word(type(tape, node), out);
        } else if (node == JsonTape.NONE
                || (form != Form.JSON && tape.isNull(node))
                || (form == Form.SCALAR && tape.isContainer(node))) {
            out.setNull();
        } else if (form == Form.TEXT && tape.first(node) == '"') {
            long start = tape.start(node) + 1;
            int size = (int) (tape.end(node) - 1 - start);
            long to = out.reserve(size);
            long end = tape.isMarked(node)
                    ? Escapes.resolve(start, start + size, false, to)
                    : Utf8.copyPadded(start, to, size);
            out.commit((int) (end - to));
        } else {
            Minified.write(tape, node, out);
        }
    }

    public static boolean exists(JsonDocument document, long text, int length, long path, int pathLength) {
        return document.find(text, length, path, pathLength) != JsonTape.NONE;
    }

    public static long arrayLength(
            JsonDocument document, long text, int length, long path, int pathLength, Output out) {
        int node = document.find(text, length, path, pathLength);
        if (node == JsonTape.NONE) {
            out.setNull();
            return 0;
        }
        return document.tape.arrayLength(node);
    }

    public static boolean isValid(JsonDocument document, long text, int length) {
        return document.tape.read(text, length);
    }

    /** The text as it is, if it is JSON. */
    public static void checked(JsonDocument document, long text, int length, Output out) {
        document.read(text, length);
        out.slice(text, length);
    }

    /** The text as it is if it can become a {@code target}, and null for JSON's null. */
    public static void ofShape(
            JsonDocument document, NestedType target, boolean orNull, long text, int length, Output out) {
        document.read(text, length);
        boolean isList = target instanceof ListType;
        boolean fits = document.tape.first(0) == (isList ? '[' : '{');
        if (document.tape.isNull(0) || (!fits && orNull && isList)) {
            out.setNull();
        } else if (fits || orNull) {
            out.slice(text, length);
        } else {
            throw new GatunException(
                    ErrorCode.CONVERSION, "cannot cast the JSON " + Utf8.shown(text, length) + " to " + target);
        }
    }

    private static String type(JsonTape tape, int node) {
        return switch (tape.first(node)) {
            case '{' -> "OBJECT";
            case '[' -> "ARRAY";
            case '"' -> "VARCHAR";
            case 't', 'f' -> "BOOLEAN";
            case '-' -> fits(tape, node, LEAST) ? "BIGINT" : "DOUBLE";
            default -> tape.isNull(node) ? "NULL" : fits(tape, node, GREATEST) ? "UBIGINT" : "DOUBLE";
        };
    }

    /** Whether a number is an integer no further from zero than {@code limit}. */
    private static boolean fits(JsonTape tape, int node, byte[] limit) {
        int length = (int) (tape.end(node) - tape.start(node));
        return !tape.isMarked(node)
                && (length == limit.length
                        ? Arrays.compare(Raw.getBytes(tape.start(node), length), limit) <= 0
                        : length < limit.length);
    }
}

package dev.gatun.function.library.text;

import static dev.gatun.function.Parameter.ANY;
import static dev.gatun.function.Parameter.BIGINT;
import static dev.gatun.function.Parameter.BLOB;
import static dev.gatun.function.Parameter.BOOLEAN;
import static dev.gatun.function.Parameter.DOUBLE;
import static dev.gatun.function.Parameter.INTEGER;
import static dev.gatun.function.Parameter.VARCHAR;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Expression;
import dev.gatun.function.Constants;
import dev.gatun.function.FunctionRegistry;
import dev.gatun.function.Invocation;
import dev.gatun.function.text.Cutting;
import dev.gatun.function.text.Distances;
import dev.gatun.function.text.Edits;
import dev.gatun.function.text.FilePaths;
import dev.gatun.function.text.Joining;
import dev.gatun.function.text.Splitting;
import dev.gatun.function.text.Strings;
import dev.gatun.function.text.Translation;
import dev.gatun.function.text.Unicode;
import dev.gatun.loop.PerWorker;
import dev.gatun.loop.ScalarFunction.Behavior;
import dev.gatun.type.ListType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.util.ArrayList;
import java.util.List;

/** The string functions. */
final class TextFunctions {
    static final Type TEXTS = new ListType(PrimitiveType.VARCHAR);

    private TextFunctions() {}

    static void define(FunctionRegistry table) {
        Class<?> owner = Strings.class;
        table.define("length len char_length character_length", VARCHAR).total(BIGINT, owner, "length");
        table.define("strlen octet_length", VARCHAR).total(BIGINT, owner, "byteLength");
        table.define("octet_length", BLOB).total(BIGINT, owner, "byteLength");
        table.define("lower lcase", VARCHAR).total(VARCHAR, owner, "changeCase", false);
        table.define("upper ucase", VARCHAR).total(VARCHAR, owner, "changeCase", true);
        table.define("substring substr", VARCHAR, BIGINT).total(VARCHAR, owner, "substringToEnd");
        table.define("substring substr", VARCHAR, BIGINT, BIGINT).total(VARCHAR, owner, "substring");
        table.define("left", VARCHAR, BIGINT).total(VARCHAR, owner, "left");
        table.define("right", VARCHAR, BIGINT).total(VARCHAR, owner, "right");
        defineTrim(table, "trim btrim", true, true);
        defineTrim(table, "ltrim", true, false);
        defineTrim(table, "rtrim", false, true);
        table.define("contains", VARCHAR, VARCHAR).total(BOOLEAN, owner, "contains");
        table.define("starts_with prefix", VARCHAR, VARCHAR).total(BOOLEAN, owner, "startsWith");
        table.define("ends_with suffix", VARCHAR, VARCHAR).total(BOOLEAN, owner, "endsWith");
        table.define("strpos instr position", VARCHAR, VARCHAR).total(BIGINT, owner, "position");
        table.define("replace", VARCHAR, VARCHAR, VARCHAR).as(Behavior.CAN_FAIL, VARCHAR, owner, "replace");
        table.define("repeat", VARCHAR, BIGINT).as(Behavior.CAN_FAIL, VARCHAR, owner, "repeat");
        table.define("repeat", BLOB, BIGINT).as(Behavior.CAN_FAIL, BLOB, owner, "repeat");
        table.define("chr", INTEGER).as(Behavior.CAN_FAIL, VARCHAR, owner, "character");
        table.define("||", ANY, ANY).bind(TextFunctions::join);
        table.defineVariadic("concat", ANY).bind(call -> concat(call, Constants.of(""), call.arguments()));
        table.defineVariadic("concat_ws", VARCHAR, ANY).bind(TextFunctions::concatWithSeparator);
        defineEdits(table);
        defineParts(table);
        defineDistances(table);
    }

    private static void defineEdits(FunctionRegistry table) {
        Class<?> owner = Edits.class;
        for (String name : List.of("lpad", "rpad")) {
            table.define(name, VARCHAR, INTEGER, VARCHAR)
                    .orLast(Constants.of(" "))
                    .as(Behavior.CAN_FAIL, VARCHAR, owner, "pad", name.equals("lpad"));
        }
        table.define("overlay", VARCHAR, VARCHAR, BIGINT, BIGINT)
                .orLast(Constants.of(PrimitiveType.BIGINT, -1))
                .total(VARCHAR, owner, "overlay");
        table.define("array_slice list_slice", VARCHAR, BIGINT, BIGINT).total(VARCHAR, owner, "slice");
        table.define("[] array_extract list_extract list_element", VARCHAR, BIGINT)
                .total(VARCHAR, owner, "characterAt");
        table.define("ascii", VARCHAR).total(INTEGER, owner, "firstCodePoint", 0);
        table.define("unicode ord", VARCHAR).total(INTEGER, owner, "firstCodePoint", -1);
        table.define("bit_length", VARCHAR).total(BIGINT, owner, "bitLength");
        table.define("initcap", VARCHAR).total(VARCHAR, owner, "capitalize");
        table.define("error", VARCHAR).bind(call -> call.canFail(PrimitiveType.NULL, owner, "raise"));
        table.define("translate", VARCHAR, VARCHAR, VARCHAR)
                .total(VARCHAR, Translation.class, "translate", PerWorker.of(Translation.class));
        table.define("reverse", VARCHAR).total(VARCHAR, Unicode.class, "reverse");
        table.define("length_grapheme", VARCHAR).total(BIGINT, Unicode.class, "graphemes");
        table.define("strip_accents", VARCHAR).as(Behavior.CAN_FAIL, VARCHAR, Unicode.class, "stripAccents");
        table.define("nfc_normalize", VARCHAR).as(Behavior.CAN_FAIL, VARCHAR, Unicode.class, "compose");
    }

    private static void defineParts(FunctionRegistry table) {
        table.define("split_part", VARCHAR, VARCHAR, BIGINT).total(VARCHAR, Splitting.class, "part");
        table.define("string_split str_split string_to_array split", VARCHAR, VARCHAR)
                .bind(call -> split(call, Splitting.AT_SEPARATOR, false));
        Expression either = Constants.of("both_slash");
        table.define("parse_dirname", VARCHAR, VARCHAR).orLast(either).total(VARCHAR, FilePaths.class, "topDirectory");
        table.define("parse_dirpath", VARCHAR, VARCHAR).orLast(either).total(VARCHAR, FilePaths.class, "directory");
        table.define("parse_filename", VARCHAR, BOOLEAN, VARCHAR)
                .orLast(either)
                .total(VARCHAR, FilePaths.class, "fileName");
        table.define("parse_filename", VARCHAR, VARCHAR)
                .orLast(either)
                .total(VARCHAR, FilePaths.class, "wholeFileName");
        table.define("parse_path", VARCHAR, VARCHAR)
                .orLast(either)
                .bind(call -> new Expression.ColumnCall(
                        new Cutting(call.name(), TEXTS, FilePaths.COMPONENTS, false, true, null), call.arguments()));
    }

    private static void defineDistances(FunctionRegistry table) {
        Class<?> owner = Distances.class;
        PerWorker state = PerWorker.of(owner);
        table.define("levenshtein editdist3", VARCHAR, VARCHAR)
                .as(Behavior.CAN_FAIL, BIGINT, owner, "levenshtein", state);
        table.define("damerau_levenshtein", VARCHAR, VARCHAR).as(Behavior.CAN_FAIL, BIGINT, owner, "damerau", state);
        table.define("hamming mismatches", VARCHAR, VARCHAR).as(Behavior.CAN_FAIL, BIGINT, owner, "hamming");
        table.define("jaccard", VARCHAR, VARCHAR).as(Behavior.CAN_FAIL, DOUBLE, owner, "jaccard", state);
        for (String name : List.of("jaro_similarity", "jaro_winkler_similarity")) {
            table.define(name, VARCHAR, VARCHAR, DOUBLE)
                    .orLast(new Expression.Literal(new Value.Floating(PrimitiveType.DOUBLE, 0)))
                    .as(Behavior.CAN_FAIL, DOUBLE, owner, "jaro", state, name.contains("winkler"));
        }
    }

    /** A null separator leaves the text whole. */
    static Expression split(Invocation call, Cutting.Method method, boolean canFail) {
        boolean strict = Constants.tryValue(call.argument(1)) instanceof Value.Bytes;
        return new Expression.ColumnCall(
                new Cutting(call.name(), TEXTS, method, canFail, strict, null), call.arguments());
    }

    /** The text of an argument that must be a constant. */
    static String setting(Invocation call, int index, String role) {
        if (call.constant(index, role) instanceof Value.Bytes text) {
            return text.text();
        }
        throw new GatunException(ErrorCode.INVALID_ARGUMENT, role + " in " + call.name() + " must not be NULL");
    }

    private static void defineTrim(FunctionRegistry table, String name, boolean front, boolean back) {
        table.define(name, VARCHAR).total(VARCHAR, Strings.class, "trimSpaces", front, back);
        table.define(name, VARCHAR, VARCHAR).total(VARCHAR, Strings.class, "trim", front, back);
    }

    private static Expression join(Invocation call) {
        boolean blobs = call.type(0) == PrimitiveType.BLOB && call.type(1) == PrimitiveType.BLOB;
        Type type = blobs ? PrimitiveType.BLOB : PrimitiveType.VARCHAR;
        return call.converted(type).total(type, Strings.class, "concat");
    }

    private static Expression concatWithSeparator(Invocation call) {
        return concat(
                call,
                call.argument(0),
                call.arguments().subList(1, call.arguments().size()));
    }

    private static Expression concat(Invocation call, Expression separator, List<Expression> parts) {
        List<Expression> texts = new ArrayList<>(List.of(separator));
        for (Expression part : parts) {
            if (part.type() instanceof ListType) {
                throw new GatunException(
                        ErrorCode.UNSUPPORTED,
                        call.name() + " of a list with other values is not supported; cast it to VARCHAR");
            }
            texts.add(call.casts().cast(part, PrimitiveType.VARCHAR));
        }
        return new Expression.ColumnCall(new Joining(call.name()), texts);
    }
}

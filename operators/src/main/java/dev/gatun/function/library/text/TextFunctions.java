package dev.gatun.function.library.text;

import static dev.gatun.function.Parameter.ANY;
import static dev.gatun.function.Parameter.BIGINT;
import static dev.gatun.function.Parameter.BLOB;
import static dev.gatun.function.Parameter.BOOLEAN;
import static dev.gatun.function.Parameter.INTEGER;
import static dev.gatun.function.Parameter.VARCHAR;

import dev.gatun.expression.Expression;
import dev.gatun.function.Constants;
import dev.gatun.function.FunctionRegistry;
import dev.gatun.function.Invocation;
import dev.gatun.function.text.Strings;
import dev.gatun.loop.ScalarFunction.Behavior;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.util.List;

/** The string functions. */
final class TextFunctions {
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
        defineTrim(table, "trim", true, true);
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
        table.defineVariadic("concat", ANY).bind(call -> concat(call, call.arguments()));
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

    /** Nulls are passed over. Joining halves copies each byte only a logarithmic number of times. */
    private static Expression concat(Invocation call, List<Expression> parts) {
        if (parts.size() == 1) {
            Expression text = call.casts().cast(parts.getFirst(), PrimitiveType.VARCHAR);
            return new Expression.Coalesce(List.of(text, Constants.of("")));
        }
        int middle = parts.size() / 2;
        return join(
                call.with(concat(call, parts.subList(0, middle)), concat(call, parts.subList(middle, parts.size()))));
    }
}

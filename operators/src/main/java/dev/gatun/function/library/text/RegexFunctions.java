package dev.gatun.function.library.text;

import static dev.gatun.function.Parameter.BOOLEAN;
import static dev.gatun.function.Parameter.INTEGER;
import static dev.gatun.function.Parameter.LIST;
import static dev.gatun.function.Parameter.VARCHAR;
import static dev.gatun.function.library.text.TextFunctions.TEXTS;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Expression;
import dev.gatun.function.Constants;
import dev.gatun.function.FunctionRegistry;
import dev.gatun.function.Invocation;
import dev.gatun.function.Overload;
import dev.gatun.function.Parameter;
import dev.gatun.function.nested.Access;
import dev.gatun.function.regex.RegexCuts;
import dev.gatun.function.regex.RegexOptions;
import dev.gatun.function.regex.RegexOptions.Goal;
import dev.gatun.function.regex.Regexes;
import dev.gatun.function.text.Cutting;
import dev.gatun.function.text.Strings;
import dev.gatun.loop.ScalarFunction.Behavior;
import dev.gatun.type.Field;
import dev.gatun.type.ListType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.StructType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The functions that take a regular expression. Its options are a constant, and come last. */
final class RegexFunctions {

    private RegexFunctions() {}

    static void define(FunctionRegistry table) {
        define(table, "regexp_matches regexp_like regexp_full_match", RegexFunctions::matches);
        define(table, "regexp_replace", RegexFunctions::replace, VARCHAR);
        define(table, "regexp_split_to_array string_split_regex str_split_regex", RegexFunctions::split);
        Overload.Binder extract = RegexFunctions::extract;
        define(table, "regexp_extract", extract);
        table.define("regexp_extract_all", VARCHAR, VARCHAR).bind(extract);
        define(table, "regexp_extract regexp_extract_all", extract, INTEGER);
        define(table, "regexp_extract regexp_extract_all", RegexFunctions::extractNamed, LIST);
        table.define("regexp_escape", VARCHAR).total(VARCHAR, Regexes.class, "escape");
        table.define("glob", VARCHAR, VARCHAR)
                .as(Behavior.CAN_FAIL, BOOLEAN, Regexes.class, "matches", RegexOptions.GLOB);
    }

    /** Takes a text and a pattern, then {@code more}, and then perhaps options. */
    private static void define(FunctionRegistry table, String names, Overload.Binder binder, Parameter... more) {
        Parameter[] all = new Parameter[more.length + 3];
        Arrays.fill(all, VARCHAR);
        System.arraycopy(more, 0, all, 2, more.length);
        table.define(names, Arrays.copyOf(all, all.length - 1)).bind(binder);
        table.define(names, all).bind(binder);
    }

    private static Expression matches(Invocation call) {
        Goal goal = call.name().equals("regexp_full_match") ? Goal.WHOLE : Goal.ANYWHERE;
        return textAndPattern(call)
                .canFail(PrimitiveType.BOOLEAN, Regexes.class, "matches", options(call, 2, goal, ""));
    }

    private static Expression replace(Invocation call) {
        RegexOptions options = options(call, 3, Goal.POSITIONS, "g");
        if (Constants.tryValue(call.argument(1)) instanceof Value.Bytes pattern
                && Constants.tryValue(call.argument(2)) instanceof Value.Bytes with) {
            Regexes.checkReplacement(with.text(), options.groupsOf(pattern.text()));
        }
        return call.with(call.argument(0), call.argument(1), call.argument(2))
                .canFail(PrimitiveType.VARCHAR, Regexes.class, "replace", options);
    }

    private static Expression split(Invocation call) {
        return TextFunctions.split(
                textAndPattern(call), new RegexCuts.Between(options(call, 2, Goal.POSITIONS, "")), true);
    }

    private static Expression extract(Invocation call) {
        boolean all = call.name().equals("regexp_extract_all");
        boolean hasGroup = call.arguments().size() > 2 && call.type(2) == PrimitiveType.INTEGER;
        RegexOptions options = options(call, hasGroup ? 3 : 2, Goal.POSITIONS, all ? "" : "k");
        if (!((hasGroup ? call.constant(2, "the group") : Value.of(PrimitiveType.INTEGER, 0))
                instanceof Value.Integral number)) {
            return all
                    ? Constants.nullOf(TEXTS)
                    : call.with(call.argument(0), Constants.of(PrimitiveType.BIGINT, 0))
                            .total(PrimitiveType.VARCHAR, Strings.class, "left");
        }
        int group = number.bits().intValue();
        if (all) {
            return cut(call, TEXTS, new RegexCuts.EveryMatch(options, group, group));
        }
        if (group < 0 || group > 9) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, "the group in regexp_extract must be from 0 to 9");
        }
        return textAndPattern(call).canFail(PrimitiveType.VARCHAR, Regexes.class, "extract", options, group);
    }

    private static Expression extractNamed(Invocation call) {
        boolean all = call.name().equals("regexp_extract_all");
        RegexOptions options = options(call, 3, Goal.POSITIONS, all ? "" : "k");
        StructType struct = new StructType(fields(call));
        if (!(call.constant(1, "a pattern with named groups") instanceof Value.Bytes pattern)) {
            return Constants.nullOf(all ? new ListType(struct) : struct);
        }
        int count = Regexes.checkGroup(struct.fields().size(), options.groupsOf(pattern.text()));
        return all
                ? cut(call, new ListType(struct), new RegexCuts.EveryMatch(options, 1, count))
                : cut(call, struct, new RegexCuts.FirstMatch(options, count));
    }

    private static List<Field> fields(Invocation call) {
        call.constant(2, "the list of names");
        Expression names = call.casts().cast(call.argument(2), TEXTS);
        Expression length = new Expression.ColumnCall(new Access.Length("len"), List.of(names));
        int count =
                Constants.value(length) instanceof Value.Integral it ? it.bits().intValue() : 0;
        List<Field> fields = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (int number = 1; number <= Regexes.checkGroup(Math.max(count, 1), Integer.MAX_VALUE); number++) {
            Expression element = new Expression.ColumnCall(
                    new Access.ElementAt("[]", PrimitiveType.VARCHAR),
                    List.of(names, Constants.of(PrimitiveType.BIGINT, number)));
            if (!(Constants.value(element) instanceof Value.Bytes name)
                    || !seen.add(name.text().toLowerCase(Locale.ROOT))) {
                throw new GatunException(
                        ErrorCode.INVALID_ARGUMENT, call.name() + " needs a list of names that are all different");
            }
            fields.add(new Field(name.text(), PrimitiveType.VARCHAR));
        }
        return fields;
    }

    private static Expression cut(Invocation call, Type result, Cutting.Method method) {
        return new Expression.ColumnCall(
                new Cutting(call.name(), result, method, true, true, null),
                textAndPattern(call).arguments());
    }

    private static Invocation textAndPattern(Invocation call) {
        return call.with(call.argument(0), call.argument(1));
    }

    /** Reads the options at {@code index}, if there are any, and refuses a literal pattern that is not valid. */
    private static RegexOptions options(Invocation call, int index, Goal goal, String allowed) {
        String letters = index < call.arguments().size() ? TextFunctions.setting(call, index, "the options") : "";
        RegexOptions options = RegexOptions.parse(goal, letters, allowed, call.name());
        if (call.argument(1) instanceof Expression.Literal(Value.Bytes pattern)) {
            options.groupsOf(pattern.text());
        }
        return options;
    }
}

package dev.gatun.function.library.nested;

import static dev.gatun.function.Parameter.ANY;
import static dev.gatun.function.Parameter.BIGINT;
import static dev.gatun.function.Parameter.COMMON;
import static dev.gatun.function.Parameter.ELEMENT;
import static dev.gatun.function.Parameter.INTERVAL;
import static dev.gatun.function.Parameter.LIST;
import static dev.gatun.function.Parameter.TIMESTAMP;
import static dev.gatun.function.Parameter.TIMESTAMPTZ;
import static dev.gatun.function.Parameter.VARCHAR;
import static dev.gatun.function.library.nested.NestedFunctions.element;
import static dev.gatun.function.list.ListCall.Trait.CAN_FAIL;
import static dev.gatun.function.list.ListCall.Trait.SEES_NULLS;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Expression;
import dev.gatun.function.Casts;
import dev.gatun.function.Constants;
import dev.gatun.function.FunctionRegistry;
import dev.gatun.function.Invocation;
import dev.gatun.function.Parameter;
import dev.gatun.function.list.Concatenation;
import dev.gatun.function.list.ListCall;
import dev.gatun.function.list.ListSeries;
import dev.gatun.function.list.ListSort;
import dev.gatun.function.list.ListText;
import dev.gatun.function.list.PerElement;
import dev.gatun.function.list.Sets;
import dev.gatun.function.list.Similarity;
import dev.gatun.function.list.Slices;
import dev.gatun.function.list.Zip;
import dev.gatun.scalar.ExactTypes;
import dev.gatun.scalar.Zone;
import dev.gatun.type.Field;
import dev.gatun.type.ListType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.StructType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The functions that compute on the elements of lists. */
final class ListFunctions {
    private ListFunctions() {}

    static void define(FunctionRegistry table) {
        defineByPosition(table);
        defineSets(table);
        defineSorts(table);
        defineSeries(table, "range", false);
        defineSeries(table, "generate_series", true);
        table.defineVariadic(both("concat cat"), COMMON)
                .bind(call -> ofLists(call, null, Concatenation.NEVER_NULL, SEES_NULLS));
        table.define(NestedLibrary.JOIN_LISTS, COMMON, COMMON)
                .bind(call -> ofLists(call.named("||"), null, Concatenation.NULL_IF_ANY));
        table.define("array_to_string", LIST, VARCHAR)
                .bind(call -> ListCall.of(
                        call.with(cast(call, 0, new ListType(PrimitiveType.VARCHAR)), call.argument(1)),
                        PrimitiveType.VARCHAR,
                        ListText::join,
                        CAN_FAIL));
        table.defineVariadic(both("zip"), ANY).bind(ListFunctions::zip);
        for (Similarity measure : Similarity.values()) {
            String name = measure.name().toLowerCase(Locale.ROOT);
            table.define(both(name.contains("dot") ? name + " " + name.replace("dot", "inner") : name), LIST, LIST)
                    .bind(call -> similarity(call, measure));
        }
    }

    private static void defineByPosition(FunctionRegistry table) {
        table.define(both("slice"), LIST, BIGINT, BIGINT).bind(call -> slice(call.and(bigint(1))));
        table.define(both("slice"), LIST, BIGINT, BIGINT, BIGINT)
                .bind(call -> ListCall.of(call, sameElements(call), Slices::slice, CAN_FAIL));
        table.define(both("reverse"), LIST).bind(call -> slice(call.and(bigint(-1), bigint(1), bigint(-1))));
        table.define("array_pop_back", LIST).bind(call -> slice(call.and(bigint(1), bigint(-2), bigint(1))));
        table.define("array_pop_front", LIST).bind(call -> slice(call.and(bigint(2), bigint(-1), bigint(1))));
        table.define(both("select"), LIST, LIST).bind(call -> pickBy(call, PrimitiveType.BIGINT, Slices::select));
        table.define(both("where"), LIST, LIST).bind(call -> pickBy(call, PrimitiveType.BOOLEAN, Slices::where));
        table.define(both("resize"), LIST, ANY, ANY)
                .orLast(Constants.nullOf(PrimitiveType.NULL))
                .bind(call -> ListCall.of(
                        call.with(
                                call.argument(0), cast(call, 1, PrimitiveType.BIGINT), cast(call, 2, element(call, 0))),
                        sameElements(call),
                        Slices::resize,
                        CAN_FAIL,
                        SEES_NULLS));
    }

    private static void defineSets(FunctionRegistry table) {
        table.define(both("contains has") + " contains", LIST, ELEMENT).bind(ListFunctions::contains);
        table.define(both("position indexof"), LIST, ELEMENT)
                .bind(call -> ListCall.of(comparable(call), PrimitiveType.INTEGER, Sets::position, SEES_NULLS));
        table.define(both("has_any"), COMMON, COMMON).bind(call -> ofLists(call, PrimitiveType.BOOLEAN, Sets::hasAny));
        table.define(both("has_all"), COMMON, COMMON).bind(call -> ofLists(call, PrimitiveType.BOOLEAN, Sets::hasAll));
        table.define(both("intersect"), COMMON, COMMON).bind(call -> ofLists(call, null, Sets::intersect, SEES_NULLS));
        table.define(both("distinct"), LIST).bind(ListFunctions::distinct);
        table.define(both("unique"), LIST).bind(call -> NestedFunctions.count(call.with(distinct(call))));
    }

    private static void defineSorts(FunctionRegistry table) {
        for (int options = 0; options <= 2; options++) {
            Parameter[] parameters = Arrays.copyOf(new Parameter[] {LIST, VARCHAR, VARCHAR}, options + 1);
            table.define(both("sort"), parameters).bind(call -> sort(call, false));
            table.define(both("grade_up") + " grade_up", parameters).bind(call -> sort(call, true));
        }
        table.define(both("reverse_sort"), LIST, VARCHAR)
                .orLast(Constants.of("NULLS LAST"))
                .bind(call -> sort(call.with(call.argument(0), Constants.of("DESC"), call.argument(1)), false));
    }

    private static void defineSeries(FunctionRegistry table, String name, boolean inclusive) {
        BiFunction<Invocation, @Nullable Zone, Expression> series = (call, zone) ->
                ListCall.of(call, new ListType(call.type(0)), new ListSeries(inclusive, zone), CAN_FAIL);
        table.define(name, BIGINT).bind(call -> series.apply(call.with(bigint(0), call.argument(0), bigint(1)), null));
        table.define(name, BIGINT, BIGINT, BIGINT).orLast(bigint(1)).bind(call -> series.apply(call, null));
        table.define(name, TIMESTAMP, TIMESTAMP, INTERVAL).bind(call -> series.apply(call, Zone.of(ZoneOffset.UTC)));
        table.define(name, TIMESTAMPTZ, TIMESTAMPTZ, INTERVAL).bind(call -> series.apply(call, call.zone()));
    }

    static Expression contains(Invocation call) {
        return ListCall.of(comparable(call), PrimitiveType.BOOLEAN, Sets::contains);
    }

    /** The call with its list's elements in the type of the value that is looked for. */
    private static Invocation comparable(Invocation call) {
        if (element(call, 0).equals(call.type(1))) {
            return call;
        }
        Expression key = call.casts().toCompare(new Expression.Input(0, element(call, 0)), call.type(1));
        return call.with(PerElement.transform("CAST", key, List.of(call.argument(0))), call.argument(1));
    }

    private static Expression distinct(Invocation call) {
        return ListCall.of(call, sameElements(call), Sets::distinct);
    }

    private static Expression slice(Invocation call) {
        return ListCall.of(call, sameElements(call), Slices::slice);
    }

    private static Expression pickBy(Invocation call, Type choice, ListCall.Kernel kernel) {
        Type given = element(call, 1);
        if (given != PrimitiveType.NULL
                && (choice == PrimitiveType.BOOLEAN ? !given.equals(choice) : !ExactTypes.isInteger(given))) {
            throw NestedFunctions.mismatch(call, "a list of " + choice + " second", call.type(1));
        }
        return ListCall.of(
                call.with(call.argument(0), cast(call, 1, new ListType(choice))), sameElements(call), kernel, CAN_FAIL);
    }

    private static Expression sort(Invocation call, boolean givesPositions) {
        ListSort sort = new ListSort(
                option(call, 1, "ASC", "DESC"), option(call, 2, "NULLS LAST", "NULLS FIRST"), givesPositions);
        Type type = givesPositions ? new ListType(PrimitiveType.BIGINT) : sameElements(call);
        return ListCall.of(call.with(call.argument(0)), type, sort);
    }

    /** Whether an argument that may be left out is {@code other}. */
    private static boolean option(Invocation call, int index, String usual, String other) {
        if (index >= call.arguments().size()) {
            return false;
        }
        String word = Casts.text(call.constant(index, "the order"));
        if (!word.equalsIgnoreCase(usual) && !word.equalsIgnoreCase(other)) {
            throw new GatunException(
                    ErrorCode.INVALID_ARGUMENT,
                    "%s takes '%s' or '%s', not '%s'".formatted(call.name(), usual, other, word));
        }
        return word.equalsIgnoreCase(other);
    }

    private static Expression zip(Invocation call) {
        int count = call.arguments().size();
        boolean hasFlag = count > 1 && call.type(count - 1) == PrimitiveType.BOOLEAN;
        boolean truncates =
                hasFlag && call.constant(count - 1, "whether to truncate").equals(Value.TRUE);
        Invocation lists = lists(call.with(
                call.arguments().subList(0, hasFlag ? count - 1 : count).toArray(Expression[]::new)));
        List<Field> fields = IntStream.range(0, lists.arguments().size())
                .mapToObj(index -> new Field("f" + (index + 1), element(lists, index)))
                .toList();
        return ListCall.of(lists, new ListType(new StructType(fields)), new Zip(truncates), SEES_NULLS);
    }

    private static Expression similarity(Invocation call, Similarity measure) {
        List<Type> elements = List.of(element(call, 0), element(call, 1));
        for (Type type : elements) {
            if (type != PrimitiveType.NULL && !ExactTypes.isNumber(type)) {
                throw NestedFunctions.mismatch(call, "lists of numbers", new ListType(type));
            }
        }
        boolean single = elements.contains(PrimitiveType.FLOAT) && !elements.contains(PrimitiveType.DOUBLE);
        Type type = single ? PrimitiveType.FLOAT : PrimitiveType.DOUBLE;
        return ListCall.of(call.converted(new ListType(type)), type, measure, CAN_FAIL);
    }

    /** @param result null for a list like the arguments */
    private static Expression ofLists(
            Invocation call, @Nullable Type result, ListCall.Kernel kernel, ListCall.Trait... traits) {
        if (result == null && call.type(0) == PrimitiveType.NULL) {
            return call.argument(0);
        }
        Invocation lists = lists(call);
        return ListCall.of(lists, result != null ? result : sameElements(lists), kernel, traits);
    }

    /** The call, if each argument is a list or can be taken for one. */
    private static Invocation lists(Invocation call) {
        Expression[] lists = new Expression[call.arguments().size()];
        Arrays.setAll(lists, index -> NestedLibrary.list(call.name(), call.argument(index)));
        return call.with(lists);
    }

    private static Expression cast(Invocation call, int index, Type type) {
        return call.casts().cast(call.argument(index), type);
    }

    private static Type sameElements(Invocation call) {
        return new ListType(element(call, 0));
    }

    private static Expression bigint(long value) {
        return Constants.of(PrimitiveType.BIGINT, value);
    }

    /** Each word after {@code list_} and after {@code array_}. */
    private static String both(String words) {
        return words.replaceAll("\\w+", "list_$0 array_$0");
    }
}

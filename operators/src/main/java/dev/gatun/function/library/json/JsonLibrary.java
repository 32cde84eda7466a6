package dev.gatun.function.library.json;

import static dev.gatun.function.Parameter.ANY;
import static dev.gatun.function.Parameter.BIGINT;
import static dev.gatun.function.Parameter.LIST;
import static dev.gatun.function.Parameter.VARCHAR;

import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.ListColumn;
import dev.gatun.column.Nested;
import dev.gatun.column.Selection;
import dev.gatun.column.Values;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Expression;
import dev.gatun.function.Constants;
import dev.gatun.function.FunctionRegistry;
import dev.gatun.function.Invocation;
import dev.gatun.function.Overload;
import dev.gatun.function.Parameter;
import dev.gatun.function.json.Extraction;
import dev.gatun.function.json.JsonCuts;
import dev.gatun.function.json.JsonDocument;
import dev.gatun.function.json.JsonPath;
import dev.gatun.function.list.PerElement;
import dev.gatun.function.text.Cutting;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Scratch;
import dev.gatun.type.ListType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The functions that read JSON. It has no type of its own: a VARCHAR holds it. */
public final class JsonLibrary {
    /** The name of the cast to JSON. */
    public static final String CAST = "::json";

    static final Expression ROOT = Constants.of("");
    static final ListType TEXTS = new ListType(PrimitiveType.VARCHAR);

    /** The calls whose results are JSON, and so are not strings to be quoted. */
    private static final Set<String> GIVING_JSON = Set.of("json_extract", "to_json", CAST);

    private JsonLibrary() {}

    public static void define(FunctionRegistry table) {
        atPaths(table, "json_extract json_extract_path", JsonLibrary::extract);
        atPaths(table, "json_extract_string json_extract_path_text", call -> text(call, Extraction.Form.TEXT));
        atPaths(table, "json_value", call -> text(call, Extraction.Form.SCALAR));
        atPaths(table, "json_exists", call -> read(call, PrimitiveType.BOOLEAN, "exists"));
        atPathsOrRoot(table, "json_type", call -> text(call, Extraction.Form.TYPE));
        atPathsOrRoot(table, "json_array_length", JsonLibrary::arrayLength);
        atPathsOrRoot(table, "json_keys", JsonLibrary::keys);
        table.define("json", VARCHAR).bind(call -> extract(call.and(ROOT)));
        table.define("json_valid", VARCHAR)
                .total(Parameter.BOOLEAN, Extraction.class, "isValid", JsonDocument.PER_WORKER);
        table.define(CAST, ANY)
                .bind(call -> call.type(0) == PrimitiveType.VARCHAR
                        ? read(call, PrimitiveType.VARCHAR, "checked")
                        : JsonWriting.toJson(call, call.argument(0)));
        JsonWriting.define(table);
    }

    /** Whether DuckDB would give the expression the type JSON, as far as its own function shows. */
    public static boolean isJson(Expression expression) {
        return switch (expression) {
            case Expression.Call call -> GIVING_JSON.contains(call.function().name());
            case Expression.ColumnCall call ->
                GIVING_JSON.contains(call.function().name());
            default -> false;
        };
    }

    private static void atPathsOrRoot(FunctionRegistry table, String names, Overload.Binder atOne) {
        table.define(names, VARCHAR).bind(call -> atOne.bind(call.and(ROOT)));
        atPaths(table, names, atOne);
    }

    /** With a wildcard or a list of paths, the values are cut out first, and {@code atOne} is applied to each. */
    private static void atPaths(FunctionRegistry table, String names, Overload.Binder atOne) {
        table.define(names, VARCHAR, VARCHAR).bind(call -> {
            if (Constants.tryValue(call.argument(1)) instanceof Value.Bytes path
                    && new JsonPath(path.text()).hasWildcard()) {
                return ofEach(call, new JsonCuts.Matching(path.text()), atOne);
            }
            return atOne.bind(call);
        });
        table.define(names, VARCHAR, BIGINT).bind(call -> {
            Expression path = call.with(call.argument(1))
                    .named("json_path")
                    .total(PrimitiveType.VARCHAR, JsonPath.class, "ofIndex");
            return atOne.bind(call.with(call.argument(0), path));
        });
        table.define(names, VARCHAR, LIST).bind(call -> ofEach(call, new JsonCuts.AtEach(paths(call)), atOne));
    }

    private static List<String> paths(Invocation call) {
        List<String> paths =
                texts(call.casts().cast(new Expression.Literal(call.constant(1, "a list of paths")), TEXTS));
        if (paths.stream().anyMatch(path -> new JsonPath(path).hasWildcard())) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, "a list of JSON paths cannot have a wildcard");
        }
        return paths;
    }

    /** The elements of a constant list of text, in which nothing may be null. */
    static List<String> texts(Expression list) {
        try (MemoryPool pool = new MemoryPool(Integer.MAX_VALUE);
                Scratch scratch = new Scratch(pool)) {
            Selection one = Selection.all(1, scratch);
            ListColumn open =
                    Nested.openList(Values.toColumn(TEXTS, List.of(Constants.value(list)), scratch), one, scratch);
            FlatColumn values = Flatten.toLane(open.child(), open.elements(one, scratch), scratch);
            if (open.isNull(0) || IntStream.range(0, open.length(0)).anyMatch(values::isNull)) {
                throw new GatunException(ErrorCode.INVALID_ARGUMENT, "a JSON path in a list cannot be NULL");
            }
            return IntStream.range(0, open.length(0))
                    .mapToObj(index -> ((Value.Bytes) Values.read(values, index)).text())
                    .toList();
        }
    }

    private static Expression ofEach(Invocation call, Cutting.Method cuts, Overload.Binder atOne) {
        Expression answer = atOne.bind(call.with(new Expression.Input(0, PrimitiveType.VARCHAR), ROOT));
        if (answer.type() == PrimitiveType.BOOLEAN) {
            answer = new Expression.Coalesce(List.of(answer, new Expression.Literal(Value.FALSE)));
        }
        return PerElement.transform("each", answer, List.of(cut(call, TEXTS, cuts)));
    }

    static Expression cut(Invocation call, Type type, Cutting.Method cuts) {
        return new Expression.ColumnCall(
                new Cutting("json_cut", type, cuts, true, true, null), List.of(unchecked(call.argument(0)), ROOT));
    }

    static Expression extract(Invocation call) {
        return text(call.named("json_extract"), Extraction.Form.JSON);
    }

    static Expression text(Invocation call, Extraction.Form form) {
        return call.with(unchecked(call.argument(0)), call.argument(1))
                .canFail(PrimitiveType.VARCHAR, Extraction.class, "text", JsonDocument.PER_WORKER, form);
    }

    static Expression keys(Invocation call) {
        return cut(call.argument(1).equals(ROOT) ? call : call.with(extract(call)), TEXTS, new JsonCuts.Keys());
    }

    private static Expression arrayLength(Invocation call) {
        return call.casts().cast(read(call, PrimitiveType.BIGINT, "arrayLength"), PrimitiveType.UBIGINT);
    }

    private static Expression read(Invocation call, Type result, String method) {
        return call.canFail(result, Extraction.class, method, JsonDocument.PER_WORKER);
    }

    /** Without a cast to JSON, for a function that checks the text itself. */
    private static Expression unchecked(Expression text) {
        return text instanceof Expression.Call call && call.function().name().equals(CAST)
                ? call.children().getFirst()
                : text;
    }
}

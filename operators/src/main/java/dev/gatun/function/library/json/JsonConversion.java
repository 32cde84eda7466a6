package dev.gatun.function.library.json;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Expression;
import dev.gatun.function.Constants;
import dev.gatun.function.Invocation;
import dev.gatun.function.json.Extraction;
import dev.gatun.function.json.JsonCuts;
import dev.gatun.function.json.JsonDocument;
import dev.gatun.function.list.PerElement;
import dev.gatun.function.nested.Mapping;
import dev.gatun.function.text.Cutting;
import dev.gatun.scalar.ExactTypes;
import dev.gatun.type.Field;
import dev.gatun.type.ListType;
import dev.gatun.type.MapType;
import dev.gatun.type.NestedType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.StructType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Converts JSON to a value of a type, a level at a time.
 *
 * @param orNull whether a part that does not convert is null, and no error
 */
public record JsonConversion(Invocation call, boolean orNull) {
    private static final Expression PART = new Expression.Input(0, PrimitiveType.VARCHAR);
    private static final int MOST_LEVELS = 64;

    /** A member that an object lacks is null. */
    public Expression convert(Expression json, Type target) {
        return switch (target) {
            case ListType list -> {
                Expression parts =
                        JsonLibrary.cut(shaped(json, list), JsonLibrary.TEXTS, new JsonCuts.Matching("$[*]"));
                yield cast(PerElement.transform("each", convert(PART, list.element()), List.of(parts)), list);
            }
            case StructType struct -> {
                List<String> names = struct.fields().stream().map(Field::name).toList();
                Cutting.Method members = new JsonCuts.AtEach(
                        names.stream().map(JsonConversion::pathOf).toList());
                List<Expression> fields = IntStream.range(0, names.size())
                        .mapToObj(index -> convert(
                                new Expression.Input(index, PrimitiveType.VARCHAR),
                                struct.parts().get(index)))
                        .toList();
                Expression parts = JsonLibrary.cut(
                        shaped(json, struct), JsonWriting.struct(names, PrimitiveType.VARCHAR), members);
                yield new Expression.ColumnCall(new Mapping.OfFields("each", struct, fields), List.of(parts));
            }
            case MapType _ ->
                throw new GatunException(ErrorCode.UNSUPPORTED, "converting JSON to a MAP is not supported");
            default -> scalar(json, target);
        };
    }

    /**
     * The type that a constant such as <code>{"a": ["INTEGER"]}</code> describes.
     *
     * @param named gives the type of a name
     */
    public Type typeOf(String structure, Function<String, Type> named, int level) {
        if (level > MOST_LEVELS) {
            throw new GatunException(ErrorCode.LIMIT_EXCEEDED, "a type has at most " + MOST_LEVELS + " levels");
        }
        String kind = constant(structure, "", Extraction.Form.TYPE);
        if (kind.equals("VARCHAR")) {
            return named.apply(constant(structure, "", Extraction.Form.TEXT));
        }
        if (kind.equals("ARRAY")
                && constant(structure, "/1", Extraction.Form.JSON).isEmpty()
                && !constant(structure, "/0", Extraction.Form.JSON).isEmpty()) {
            return new ListType(typeOf(constant(structure, "/0", Extraction.Form.JSON), named, level + 1));
        }
        List<Field> fields = new ArrayList<>();
        for (String key : JsonLibrary.texts(JsonLibrary.keys(call.with(Constants.of(structure), JsonLibrary.ROOT)))) {
            fields.add(
                    new Field(key, typeOf(constant(structure, pathOf(key), Extraction.Form.JSON), named, level + 1)));
        }
        if (fields.isEmpty()) {
            throw new GatunException(
                    ErrorCode.INVALID_ARGUMENT,
                    "a structure is a type's name, an array of one structure or an object of them, not " + structure);
        }
        return new StructType(fields);
    }

    private String constant(String json, String path, Extraction.Form form) {
        Expression text = JsonLibrary.text(call.with(Constants.of(json), Constants.of(path)), form);
        return Constants.value(text) instanceof Value.Bytes found ? found.text() : "";
    }

    private Expression scalar(Expression json, Type target) {
        Expression text = ExactTypes.isNumber(target) || target == PrimitiveType.BOOLEAN
                ? call.with(json)
                        .canFail(PrimitiveType.VARCHAR, Extraction.class, "number", JsonDocument.PER_WORKER, target)
                : JsonLibrary.text(call.with(json, JsonLibrary.ROOT), Extraction.Form.TEXT);
        return cast(text, target);
    }

    private Invocation shaped(Expression json, NestedType target) {
        return call.with(call.with(json)
                .canFail(PrimitiveType.VARCHAR, Extraction.class, "ofShape", JsonDocument.PER_WORKER, target, orNull));
    }

    private Expression cast(Expression value, Type target) {
        return orNull ? call.casts().tryCast(value, target) : call.casts().cast(value, target);
    }

    private static String pathOf(String key) {
        return "$.\"" + key.replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
    }
}

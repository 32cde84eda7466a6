package dev.gatun.function.library.json;

import static dev.gatun.function.Parameter.ANY;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Expression;
import dev.gatun.function.Constants;
import dev.gatun.function.FunctionRegistry;
import dev.gatun.function.Invocation;
import dev.gatun.function.NestedCasts;
import dev.gatun.function.nested.Construction;
import dev.gatun.function.nested.TextJoin;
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

/** The functions that write values as JSON. */
final class JsonWriting {
    /** What tells {@link TextJoin} that a part is JSON already. */
    private static final Type WRITTEN = StructType.of();

    private JsonWriting() {}

    static void define(FunctionRegistry table) {
        table.define("to_json json_quote array_to_json row_to_json", ANY).bind(call -> toJson(call, call.argument(0)));
        table.define("json_array").bind(JsonWriting::array);
        table.defineVariadic("json_array", ANY).bind(JsonWriting::array);
        table.define("json_object").bind(JsonWriting::object);
        table.defineVariadic("json_object", ANY).bind(JsonWriting::object);
    }

    static Expression toJson(Invocation call, Expression value) {
        if (JsonLibrary.isJson(value)) {
            return value instanceof Expression.Call cast
                            && cast.function().name().equals(JsonLibrary.CAST)
                    ? JsonLibrary.extract(call.with(value, JsonLibrary.ROOT))
                    : value;
        }
        if (value instanceof Expression.ColumnCall(Construction.MakeStruct(StructType type), List<Expression> fields)) {
            return object(call, type.fields().stream().map(Field::name).toList(), fields);
        }
        if (value instanceof Expression.ColumnCall(Construction.MakeList _, List<Expression> elements)) {
            return array(call.with(elements.toArray(Expression[]::new)));
        }
        if (value.type() instanceof NestedType) {
            return new NestedCasts(call.casts(), false).toJson(value);
        }
        return call.named("to_json")
                .with(call.casts().cast(value, PrimitiveType.VARCHAR))
                .total(PrimitiveType.VARCHAR, TextJoin.class, "scalar", value.type());
    }

    private static Expression array(Invocation call) {
        return join(new ListType(WRITTEN), list(written(call, call.arguments())));
    }

    private static Expression object(Invocation call) {
        if (call.arguments().size() % 2 != 0) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, "json_object takes keys and values in pairs");
        }
        List<Expression> keys = new ArrayList<>();
        List<Expression> values = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (int index = 0; index < call.arguments().size(); index += 2) {
            if (call.type(index) != PrimitiveType.VARCHAR) {
                throw new GatunException(
                        ErrorCode.TYPE_MISMATCH, "json_object takes VARCHAR keys, not " + call.type(index));
            }
            if (Constants.tryValue(call.argument(index)) instanceof Value.Bytes name) {
                names.add(name.text());
            }
            keys.add(call.argument(index));
            values.add(call.argument(index + 1));
        }
        if (names.size() == keys.size()) {
            return object(call, names, values);
        }
        Expression map = new Expression.ColumnCall(
                new Construction.MakeMap(new MapType(PrimitiveType.VARCHAR, PrimitiveType.VARCHAR)),
                List.of(list(keys), list(written(call, values))));
        return join(new MapType(PrimitiveType.VARCHAR, WRITTEN), map);
    }

    private static Expression object(Invocation call, List<String> names, List<Expression> values) {
        Expression texts = new Expression.ColumnCall(
                new Construction.MakeStruct(struct(names, PrimitiveType.VARCHAR)), written(call, values));
        return join(struct(names, WRITTEN), texts);
    }

    static StructType struct(List<String> names, Type each) {
        return new StructType(names.stream().map(name -> new Field(name, each)).toList());
    }

    private static List<Expression> written(Invocation call, List<Expression> values) {
        return values.stream().map(value -> toJson(call, value)).toList();
    }

    private static Expression list(List<Expression> texts) {
        return new Expression.ColumnCall(new Construction.MakeList(JsonLibrary.TEXTS), texts);
    }

    private static Expression join(NestedType shape, Expression texts) {
        return new Expression.ColumnCall(new TextJoin(shape, true), List.of(texts));
    }
}

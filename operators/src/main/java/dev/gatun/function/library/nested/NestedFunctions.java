package dev.gatun.function.library.nested;

import static dev.gatun.function.Parameter.ANY;
import static dev.gatun.function.Parameter.BIGINT;
import static dev.gatun.function.Parameter.COMMON;
import static dev.gatun.function.Parameter.ELEMENT;
import static dev.gatun.function.Parameter.LIST;
import static dev.gatun.function.Parameter.MAP;
import static dev.gatun.function.Parameter.STRUCT;
import static dev.gatun.function.Parameter.VARCHAR;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.ColumnFunction;
import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.function.FunctionRegistry;
import dev.gatun.function.Invocation;
import dev.gatun.function.NestedCasts;
import dev.gatun.function.Parameter;
import dev.gatun.function.nested.Access;
import dev.gatun.function.nested.Construction;
import dev.gatun.function.nested.Mapping;
import dev.gatun.type.CollectionType;
import dev.gatun.type.Field;
import dev.gatun.type.ListType;
import dev.gatun.type.MapType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.StructType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The functions of lists, structs and maps. {@code x[i]} is the operator {@code []}, and {@code x.a} is {@code .}. */
final class NestedFunctions {
    private NestedFunctions() {}

    static void define(FunctionRegistry table) {
        table.define("list_value list_pack").bind(call -> list(call, ListType.ANY_SIZE));
        table.defineVariadic("list_value list_pack", COMMON).bind(call -> list(call, ListType.ANY_SIZE));
        table.defineVariadic("array_value", COMMON)
                .bind(call -> list(call, call.arguments().size()));
        table.defineVariadic("struct_pack", ANY).bind(NestedFunctions::struct);
        table.define("map").bind(call -> map(call.with(list(call, ListType.ANY_SIZE), list(call, ListType.ANY_SIZE))));
        table.define("map", LIST, LIST).bind(NestedFunctions::map);

        table.define("[] list_extract list_element array_extract", LIST, BIGINT)
                .bind(call -> apply(new Access.ElementAt(call.name(), element(call, 0)), call));
        table.define("[] . struct_extract", STRUCT, VARCHAR).bind(NestedFunctions::field);
        table.define("[] . map_extract_value", MAP, ELEMENT)
                .bind(call -> search(call, ((MapType) call.type(0)).value()));
        table.define("list_contains list_has array_contains array_has contains", LIST, ELEMENT)
                .bind(call -> search(call, PrimitiveType.BOOLEAN));
        table.define("len length array_length", LIST).bind(call -> apply(new Access.Length(call.name()), call));
        table.define("cardinality", MAP)
                .bind(call -> call.casts().cast(apply(new Access.Length(call.name()), call), PrimitiveType.UBIGINT));
        table.define("map_keys", MAP).bind(call -> entries(call, entry -> fieldAt(entry, 0)));
        table.define("map_values", MAP).bind(call -> entries(call, entry -> fieldAt(entry, 1)));
        table.define("map_entries", MAP).bind(call -> entries(call, entry -> entry));
        for (Parameter nested : List.of(LIST, MAP, STRUCT)) {
            table.define("to_json", nested).bind(call -> new NestedCasts(call.casts(), false).toJson(call.argument(0)));
        }
        table.define("flatten", LIST).bind(NestedFunctions::flatten);
    }

    private static Expression list(Invocation call, int fixedSize) {
        Type element = call.arguments().isEmpty() ? PrimitiveType.NULL : call.type(0);
        return apply(new Construction.MakeList(new ListType(element, fixedSize)), call);
    }

    /** The arguments are names and values in turn. */
    private static Expression struct(Invocation call) {
        List<Field> fields = new ArrayList<>();
        List<Expression> values = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (int index = 0; index < call.arguments().size(); index += 2) {
            if (index + 1 == call.arguments().size()
                    || !(call.argument(index) instanceof Expression.Literal(Value.Bytes name))) {
                throw new GatunException(
                        ErrorCode.INVALID_ARGUMENT, "each field needs a name, as in struct_pack(a := 1)");
            }
            if (!names.add(name.text().toLowerCase(Locale.ROOT))) {
                throw new GatunException(
                        ErrorCode.ALREADY_EXISTS, "the struct has the field \"" + name.text() + "\" twice");
            }
            fields.add(new Field(name.text(), call.type(index + 1)));
            values.add(call.argument(index + 1));
        }
        return new Expression.ColumnCall(new Construction.MakeStruct(new StructType(fields)), values);
    }

    private static Expression map(Invocation call) {
        return apply(new Construction.MakeMap(new MapType(element(call, 0), element(call, 1))), call);
    }

    private static Expression field(Invocation call) {
        StructType struct = (StructType) call.type(0);
        String name = call.constant(1, "the field's name") instanceof Value.Bytes text ? text.text() : "NULL";
        int index = struct.indexOf(name);
        if (index < 0) {
            throw new GatunException(ErrorCode.NOT_FOUND, "field \"" + name + "\" not found in " + struct);
        }
        return fieldAt(call.argument(0), index);
    }

    private static Expression fieldAt(Expression struct, int index) {
        return new Expression.ColumnCall(new Access.FieldOf((StructType) struct.type(), index), List.of(struct));
    }

    private static Expression search(Invocation call, Type result) {
        Expression element = new Expression.Input(0, element(call, 0));
        Expression key = call.type(0) instanceof MapType ? fieldAt(element, 0) : element;
        Expression match = new Expression.Compare(
                Comparison.EQUAL, call.casts().toCompare(key, call.type(1)), new Expression.Input(1, call.type(1)));
        return apply(new Access.Search(call.name(), result, match), call);
    }

    private static Expression entries(Invocation call, UnaryOperator<Expression> ofEntry) {
        Expression part = ofEntry.apply(new Expression.Input(0, element(call, 0)));
        return apply(new Mapping.OfElements(call.name(), new ListType(part.type()), part, false, false), call);
    }

    private static Expression flatten(Invocation call) {
        if (element(call, 0) instanceof ListType inner) {
            return apply(new Access.Concatenated(new ListType(inner.element())), call);
        }
        throw new GatunException(ErrorCode.TYPE_MISMATCH, "flatten takes a list of lists, not " + call.type(0));
    }

    private static Type element(Invocation call, int argument) {
        return ((CollectionType) call.type(argument)).element();
    }

    private static Expression apply(ColumnFunction function, Invocation call) {
        return new Expression.ColumnCall(function, call.arguments());
    }
}

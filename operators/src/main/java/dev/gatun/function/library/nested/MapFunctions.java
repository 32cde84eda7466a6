package dev.gatun.function.library.nested;

import static dev.gatun.function.Parameter.COMMON;
import static dev.gatun.function.Parameter.ELEMENT;
import static dev.gatun.function.Parameter.LIST;
import static dev.gatun.function.Parameter.MAP;
import static dev.gatun.function.library.nested.NestedFunctions.apply;
import static dev.gatun.function.library.nested.NestedFunctions.element;
import static dev.gatun.function.library.nested.StructFunctions.fieldAt;

import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.function.FunctionRegistry;
import dev.gatun.function.Invocation;
import dev.gatun.function.list.Concatenation;
import dev.gatun.function.list.ListCall;
import dev.gatun.function.list.PerElement;
import dev.gatun.function.list.Sets;
import dev.gatun.function.nested.Access;
import dev.gatun.function.nested.Construction;
import dev.gatun.function.nested.Mapping;
import dev.gatun.type.ListType;
import dev.gatun.type.MapType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.StructType;
import dev.gatun.type.Type;
import java.util.List;

/** The functions of maps. */
final class MapFunctions {
    private MapFunctions() {}

    static void define(FunctionRegistry table) {
        table.define("map").bind(call -> {
            Expression empty = NestedFunctions.list(call, ListType.ANY_SIZE);
            return map(call.with(empty, empty));
        });
        table.define("map", LIST, LIST).bind(MapFunctions::map);
        table.define("map_from_entries", LIST).bind(MapFunctions::fromEntries);
        table.defineVariadic("map_concat", COMMON).bind(MapFunctions::concat);
        table.define("[] . map_extract_value", MAP, ELEMENT)
                .bind(call ->
                        apply(new Access.ValueOf(call.name(), ((MapType) call.type(0)).value(), match(call, 1)), call));
        table.define("map_extract element_at", MAP, ELEMENT).bind(call -> {
            Expression found = PerElement.filter(call.name(), match(call, PerElement.PARAMETERS), call.arguments());
            return part(call.with(found), 1);
        });
        table.define("map_contains contains", MAP, ELEMENT)
                .bind(call -> ListFunctions.contains(call.with(part(call.named("map_keys"), 0), call.argument(1))));
        table.define("cardinality", MAP).bind(NestedFunctions::count);
        table.define("map_keys", MAP).bind(call -> part(call, 0));
        table.define("map_values", MAP).bind(call -> part(call, 1));
        table.define("map_entries", MAP).bind(call -> entries(call, entry(call)));
    }

    private static Expression map(Invocation call) {
        return apply(new Construction.MakeMap(new MapType(element(call, 0), element(call, 1))), call);
    }

    private static Expression fromEntries(Invocation call) {
        if (!(element(call, 0) instanceof StructType pair) || pair.fields().size() != 2) {
            throw NestedFunctions.mismatch(call, "a list of structs with two fields", call.type(0));
        }
        MapType type = new MapType(pair.parts().get(0), pair.parts().get(1));
        // A null entry has a null key, which is refused.
        Expression renamed = new Expression.ColumnCall(
                new Construction.MakeStruct(type.element()), List.of(fieldAt(entry(call), 0), fieldAt(entry(call), 1)));
        return apply(new Mapping.OfElements(call.name(), type, renamed, true, false), call);
    }

    private static Expression concat(Invocation call) {
        Type type = call.type(0);
        if (type == PrimitiveType.NULL) {
            return call.argument(0);
        }
        if (!(type instanceof MapType)) {
            throw NestedFunctions.mismatch(call, "maps", type);
        }
        Expression entries = ListCall.of(call, type, Concatenation.NULL_IF_ALL, ListCall.Trait.SEES_NULLS);
        return ListCall.of(call.named("distinct_keys").with(entries), type, Sets::lastOfEachKey);
    }

    /** Whether an entry's key is the call's second argument, which is in the column {@code wanted}. */
    private static Expression match(Invocation call, int wanted) {
        return new Expression.Compare(
                Comparison.EQUAL,
                call.casts().toCompare(fieldAt(entry(call), 0), call.type(1)),
                new Expression.Input(wanted, call.type(1)));
    }

    private static Expression part(Invocation call, int field) {
        return entries(call, fieldAt(entry(call), field));
    }

    private static Expression entries(Invocation call, Expression ofEntry) {
        return PerElement.transform(call.name(), ofEntry, List.of(call.argument(0)));
    }

    private static Expression entry(Invocation call) {
        return new Expression.Input(0, element(call, 0));
    }
}

package dev.gatun.function.library.nested;

import static dev.gatun.function.Parameter.BIGINT;
import static dev.gatun.function.Parameter.COMMON;
import static dev.gatun.function.Parameter.LIST;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.ColumnFunction;
import dev.gatun.expression.Expression;
import dev.gatun.function.FunctionRegistry;
import dev.gatun.function.Invocation;
import dev.gatun.function.nested.Access;
import dev.gatun.function.nested.Construction;
import dev.gatun.type.CollectionType;
import dev.gatun.type.ListType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;

/** The functions that build lists and read their parts. {@code x[i]} is the operator {@code []}, and {@code x.a} is {@code .}. */
final class NestedFunctions {
    private NestedFunctions() {}

    static void define(FunctionRegistry table) {
        table.define("list_value list_pack").bind(call -> list(call, ListType.ANY_SIZE));
        table.defineVariadic("list_value list_pack", COMMON).bind(call -> list(call, ListType.ANY_SIZE));
        table.defineVariadic("array_value", COMMON)
                .bind(call -> list(call, call.arguments().size()));
        table.define("[] list_extract list_element array_extract", LIST, BIGINT)
                .bind(call -> apply(new Access.ElementAt(call.name(), element(call, 0)), call));
        table.define("len length array_length", LIST).bind(call -> apply(new Access.Length(call.name()), call));
        table.define("flatten", LIST).bind(NestedFunctions::flatten);
    }

    static Expression list(Invocation call, int fixedSize) {
        Type element = call.arguments().isEmpty() ? PrimitiveType.NULL : call.type(0);
        return apply(new Construction.MakeList(new ListType(element, fixedSize)), call);
    }

    /** The number of elements or entries, as a UBIGINT. */
    static Expression count(Invocation call) {
        return call.casts().cast(apply(new Access.Length(call.name()), call), PrimitiveType.UBIGINT);
    }

    private static Expression flatten(Invocation call) {
        Type element = element(call, 0);
        if (element == PrimitiveType.NULL) {
            return flatten(call.converted(new ListType(new ListType(element))));
        }
        if (element instanceof ListType inner) {
            return apply(new Access.Concatenated(new ListType(inner.element())), call);
        }
        throw mismatch(call, "a list of lists", call.type(0));
    }

    static GatunException mismatch(Invocation call, String wanted, Type given) {
        return new GatunException(ErrorCode.TYPE_MISMATCH, call.name() + " takes " + wanted + ", not " + given);
    }

    static Type element(Invocation call, int argument) {
        return ((CollectionType) call.type(argument)).element();
    }

    static Expression apply(ColumnFunction function, Invocation call) {
        return new Expression.ColumnCall(function, call.arguments());
    }
}

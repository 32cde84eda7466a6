package dev.gatun.function.library.nested;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Expression;
import dev.gatun.function.Constants;
import dev.gatun.function.FunctionRegistry;
import dev.gatun.type.ListType;
import dev.gatun.type.PrimitiveType;

/** All the functions of lists, structs and maps. */
public final class NestedLibrary {
    /** The name of {@code ||} for lists, whose operands take a common type as those for text do not. */
    public static final String JOIN_LISTS = "[]||[]";

    private NestedLibrary() {}

    public static void define(FunctionRegistry table) {
        NestedFunctions.define(table);
        ListFunctions.define(table);
        StructFunctions.define(table);
        MapFunctions.define(table);
    }

    /** An argument that must be a list, which an untyped NULL becomes. */
    public static Expression list(String function, Expression argument) {
        if (argument.type() == PrimitiveType.NULL) {
            return Constants.nullOf(new ListType(PrimitiveType.NULL));
        }
        if (argument.type() instanceof ListType) {
            return argument;
        }
        throw new GatunException(ErrorCode.TYPE_MISMATCH, function + " takes a list, not " + argument.type());
    }
}

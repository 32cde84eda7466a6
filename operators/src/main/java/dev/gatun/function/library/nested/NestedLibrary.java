package dev.gatun.function.library.nested;

import dev.gatun.function.FunctionRegistry;

/** All the functions of lists, structs and maps. */
public final class NestedLibrary {
    private NestedLibrary() {}

    public static void define(FunctionRegistry table) {
        NestedFunctions.define(table);
    }
}

package dev.gatun.function.library.text;

import dev.gatun.function.FunctionRegistry;

/** All the functions of strings. */
public final class TextLibrary {
    private TextLibrary() {}

    public static void define(FunctionRegistry table) {
        TextFunctions.define(table);
        LikeOperators.define(table);
        RegexFunctions.define(table);
        EncodingFunctions.define(table);
    }
}

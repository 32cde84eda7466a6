package dev.gatun.function.library;

import dev.gatun.function.FunctionRegistry;
import dev.gatun.function.library.json.JsonLibrary;
import dev.gatun.function.library.math.MathLibrary;
import dev.gatun.function.library.nested.NestedLibrary;
import dev.gatun.function.library.text.TextLibrary;
import dev.gatun.function.library.time.TimeLibrary;

/** The functions that every engine has. They are listed when a query first calls one. */
public final class BuiltIns {
    public static final FunctionRegistry REGISTRY = new FunctionRegistry(null);

    static {
        MathLibrary.define(REGISTRY);
        ChoiceFunctions.define(REGISTRY);
        TextLibrary.define(REGISTRY);
        TimeLibrary.define(REGISTRY);
        NestedLibrary.define(REGISTRY);
        JsonLibrary.define(REGISTRY);
    }

    private BuiltIns() {}
}

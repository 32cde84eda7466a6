package dev.gatun.function.library.math;

import dev.gatun.function.FunctionRegistry;

/** All the functions of numbers. */
public final class MathLibrary {
    private MathLibrary() {}

    public static void define(FunctionRegistry table) {
        ArithmeticOperators.define(table);
        MathFunctions.define(table);
        IntegerFunctions.define(table);
    }
}

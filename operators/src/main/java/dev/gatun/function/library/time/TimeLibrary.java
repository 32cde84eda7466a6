package dev.gatun.function.library.time;

import dev.gatun.function.FunctionRegistry;

/** All the functions of dates, times and intervals. */
public final class TimeLibrary {
    private TimeLibrary() {}

    public static void define(FunctionRegistry table) {
        TimeFunctions.define(table);
        IntervalFunctions.define(table);
        DatePartFunctions.define(table);
        TruncationFunctions.define(table);
        DifferenceFunctions.define(table);
        MakingFunctions.define(table);
        FormatFunctions.define(table);
    }
}

package dev.gatun.function.library.math;

import dev.gatun.function.FunctionRegistry;
import dev.gatun.function.Parameter;
import dev.gatun.function.number.Chance;
import dev.gatun.loop.ScalarFunction.Behavior;
import java.util.Set;

/** The functions whose state belongs to an engine, which therefore defines them again for itself. */
public final class RandomFunctions {
    public static final Set<String> NAMES = Set.of("random", "setseed");

    private RandomFunctions() {}

    public static void define(FunctionRegistry table, Chance chance) {
        table.define("random").as(Behavior.VOLATILE, Parameter.DOUBLE, Chance.class, "random", chance);
        table.define("setseed", Parameter.DOUBLE)
                .as(Behavior.VOLATILE, Parameter.INTEGER, Chance.class, "seed", chance);
    }
}

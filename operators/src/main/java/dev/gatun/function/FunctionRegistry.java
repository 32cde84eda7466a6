package dev.gatun.function;

import dev.gatun.loop.ScalarFunction.Behavior;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Every scalar function and operator, by name. To add one, write its static method and one {@link #define} line in
 * the class that lists its kind.
 */
public final class FunctionRegistry {
    private static final FunctionRegistry BUILT_IN = new FunctionRegistry();

    private final Map<String, List<Overload>> overloads = new HashMap<>();

    static {
        ArithmeticOperators.define(BUILT_IN);
        MathFunctions.define(BUILT_IN);
        ChoiceFunctions.define(BUILT_IN);
        TextFunctions.define(BUILT_IN);
        LikeOperators.define(BUILT_IN);
        TimeFunctions.define(BUILT_IN);
        IntervalFunctions.define(BUILT_IN);
        DatePartFunctions.define(BUILT_IN);
        NestedFunctions.define(BUILT_IN);
    }

    private FunctionRegistry() {}

    /** The overloads of a lower-case name or an operator's symbol; none if it is unknown. */
    public static List<Overload> overloads(String name) {
        return Collections.unmodifiableList(BUILT_IN.overloads.getOrDefault(name, List.of()));
    }

    public static Set<String> names() {
        return Collections.unmodifiableSet(BUILT_IN.overloads.keySet());
    }

    /** Starts an overload. {@code names} are the function's name and its aliases, with spaces between. */
    Definition define(String names, Parameter... parameters) {
        return new Definition(names, List.of(parameters), false);
    }

    /** Starts an overload that takes one or more arguments. */
    Definition defineVariadic(String names, Parameter repeated) {
        return new Definition(names, List.of(repeated), true);
    }

    /** An overload that is yet to be given its meaning. */
    final class Definition {
        private final String names;
        private final List<Parameter> parameters;
        private final boolean variadic;

        private Definition(String names, List<Parameter> parameters, boolean variadic) {
            this.names = names;
            this.parameters = parameters;
            this.variadic = variadic;
        }

        /** It is a method that never throws. */
        void total(Parameter result, Class<?> owner, String method, Object... constants) {
            as(Behavior.TOTAL, result, owner, method, constants);
        }

        /** It is a method that takes an {@link Operation} first, through which it fails. */
        void checked(Parameter result, Class<?> owner, String method, Object... constants) {
            bind(call -> call.checked(result.type(), owner, method, constants));
        }

        void as(Behavior behavior, Parameter result, Class<?> owner, String method, Object... constants) {
            bind(call -> call.apply(behavior, result.type(), owner, method, constants));
        }

        /** Its method or result type depends on the arguments. */
        void bind(Overload.Binder binder) {
            Overload overload = new Overload(parameters, variadic, binder);
            for (String name : names.split(" ", -1)) {
                overloads.computeIfAbsent(name, _ -> new ArrayList<>()).add(overload);
            }
        }
    }
}

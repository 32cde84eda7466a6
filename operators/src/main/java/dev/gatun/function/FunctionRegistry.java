package dev.gatun.function;

import dev.gatun.expression.Expression;
import dev.gatun.loop.ScalarFunction.Behavior;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Scalar functions and operators by name. To add one, write its static method and one {@link #define} line in the
 * class that lists its kind. Once it is filled, any number of threads may read it.
 */
public final class FunctionRegistry {
    private final Map<String, List<Overload>> overloads = new HashMap<>();
    private final @Nullable FunctionRegistry base;

    /** @param base where a name that is not defined here is looked up */
    public FunctionRegistry(@Nullable FunctionRegistry base) {
        this.base = base;
    }

    /** The overloads of a lower-case name or an operator's symbol; none if it is unknown. */
    public List<Overload> overloads(String name) {
        List<Overload> own = overloads.get(name);
        return own != null ? Collections.unmodifiableList(own) : base != null ? base.overloads(name) : List.of();
    }

    public Set<String> names() {
        Set<String> names = new HashSet<>(overloads.keySet());
        if (base != null) {
            names.addAll(base.names());
        }
        return names;
    }

    /** Starts an overload. {@code names} are the function's name and its aliases, with spaces between. */
    public Definition define(String names, Parameter... parameters) {
        return new Definition(names, List.of(parameters), false);
    }

    /** Starts an overload whose last parameter takes one or more arguments. */
    public Definition defineVariadic(String names, Parameter... parameters) {
        return new Definition(names, List.of(parameters), true);
    }

    /** An overload that is yet to be given its meaning. */
    public final class Definition {
        private final String names;
        private final List<Parameter> parameters;
        private final boolean variadic;
        private @Nullable Expression omitted;

        private Definition(String names, List<Parameter> parameters, boolean variadic) {
            this.names = names;
            this.parameters = parameters;
            this.variadic = variadic;
        }

        /** A call may leave out the last argument, which is then {@code value}. */
        public Definition orLast(Expression value) {
            omitted = value;
            return this;
        }

        /** It is a method that never throws. */
        public void total(Parameter result, Class<?> owner, String method, Object... constants) {
            as(Behavior.TOTAL, result, owner, method, constants);
        }

        /** It is a method that takes an {@link Operation} first, through which it fails. */
        public void checked(Parameter result, Class<?> owner, String method, Object... constants) {
            bind(call -> call.checked(result.type(), owner, method, constants));
        }

        public void as(Behavior behavior, Parameter result, Class<?> owner, String method, Object... constants) {
            bind(call -> call.apply(behavior, result.type(), owner, method, constants));
        }

        /** Its method or result type depends on the arguments. */
        public void bind(Overload.Binder binder) {
            Expression last = omitted;
            if (last != null) {
                add(new Overload(
                        parameters.subList(0, parameters.size() - 1), false, call -> binder.bind(call.and(last))));
            }
            add(new Overload(parameters, variadic, binder));
        }

        private void add(Overload overload) {
            for (String name : names.split(" ", -1)) {
                overloads.computeIfAbsent(name, _ -> new ArrayList<>()).add(overload);
            }
        }
    }
}

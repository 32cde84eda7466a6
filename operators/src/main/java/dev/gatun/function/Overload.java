package dev.gatun.function;

import dev.gatun.expression.Expression;
import java.util.List;
import java.util.stream.Collectors;

/**
 * One form of a function.
 *
 * @param variadic whether the last parameter may repeat
 */
public record Overload(List<Parameter> parameters, boolean variadic, Binder binder) {
    /** Builds the expression for a call whose arguments already have the types that the parameters ask for. */
    public interface Binder {
        Expression bind(Invocation call);
    }

    public boolean takes(int arguments) {
        return variadic ? arguments >= parameters.size() : arguments == parameters.size();
    }

    public Parameter parameter(int argument) {
        return parameters.get(Math.min(argument, parameters.size() - 1));
    }

    /** The parameters as a person reads them. */
    public String signature() {
        return parameters.stream()
                .map(parameter -> parameter.name().replace("ANY_", "").replace("COMMON", "ANY"))
                .collect(Collectors.joining(", ", "(", variadic ? ", ...)" : ")"));
    }
}

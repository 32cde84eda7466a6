package dev.gatun.typing;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Expression;
import dev.gatun.function.FunctionRegistry;
import dev.gatun.function.Overload;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Picks the overload that a call's arguments reach most cheaply. */
final class Overloads {
    private static final int MOST_LISTED = 6;

    private Overloads() {}

    static Overload choose(FunctionRegistry registry, String name, List<Expression> arguments) {
        List<Overload> candidates = registry.overloads(name);
        if (candidates.isEmpty()) {
            throw new GatunException(ErrorCode.NOT_FOUND, "function \"" + name + "\" not found");
        }
        List<Overload> cheapest = new ArrayList<>();
        long least = Long.MAX_VALUE;
        for (Overload candidate : candidates) {
            long cost = cost(candidate, arguments);
            if (cost != Coercion.IMPOSSIBLE && cost <= least) {
                if (cost < least) {
                    cheapest.clear();
                }
                cheapest.add(candidate);
                least = cost;
            }
        }
        if (cheapest.isEmpty()) {
            String choices = candidates.size() <= MOST_LISTED ? "; it takes " + listed(candidates) : "";
            throw mismatch(name, arguments, choices);
        }
        // Other ties are between overloads that mean the same, or that give null.
        if (cheapest.size() > 1 && arguments.stream().anyMatch(Coercion::isStringLiteral)) {
            throw mismatch(name, arguments, " without a cast: the text could stand for more than one type");
        }
        return cheapest.getFirst();
    }

    static GatunException mismatch(String name, List<Expression> arguments, String advice) {
        String types =
                arguments.stream().map(each -> each.type().toString()).collect(Collectors.joining(", ", "(", ")"));
        String kind = Character.isLetter(name.charAt(0)) ? "function " : "operator ";
        return new GatunException(ErrorCode.TYPE_MISMATCH, kind + name + " does not take " + types + advice);
    }

    private static String listed(List<Overload> overloads) {
        return overloads.stream().map(Overload::signature).collect(Collectors.joining(" or "));
    }

    private static long cost(Overload overload, List<Expression> arguments) {
        if (!overload.takes(arguments.size())) {
            return Coercion.IMPOSSIBLE;
        }
        long total = 0;
        for (int index = 0; index < arguments.size(); index++) {
            int cost = Coercion.cost(arguments.get(index), overload.parameter(index));
            if (cost == Coercion.IMPOSSIBLE) {
                return Coercion.IMPOSSIBLE;
            }
            total += cost;
        }
        return total;
    }
}

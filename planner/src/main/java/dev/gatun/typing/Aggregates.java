package dev.gatun.typing;

import dev.gatun.aggregate.BasicAggregate;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Expression;
import dev.gatun.function.Casts;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Every aggregate that SQL and DataFrames can call, by name. */
final class Aggregates {
    private static final Map<String, AggregateBinding.Definition> DEFINITIONS = new HashMap<>();
    private static final Set<String> INDIFFERENT_TO_REPEATS = Set.of("min", "max");

    static {
        define("count", SumAggregates::count);
        define("sum", SumAggregates::sum);
        define("avg mean", SumAggregates::average);
        define("min", call -> call.compute(BasicAggregate.MIN, call.onlyArgument()));
        define("max", call -> call.compute(BasicAggregate.MAX, call.onlyArgument()));
    }

    static final Set<String> NAMES = Set.copyOf(DEFINITIONS.keySet());

    private Aggregates() {}

    static Expression bind(
            AggregateUse use, TypeRules rules, Casts casts, Function<DistinctAggregates.Slot, Expression> register) {
        AggregateBinding.Definition definition = DEFINITIONS.get(use.name());
        if (definition == null) {
            throw new GatunException(ErrorCode.NOT_FOUND, "aggregate \"" + use.name() + "\" not found");
        }
        return definition.bind(new AggregateBinding(plain(use), rules, casts, register));
    }

    private static AggregateUse plain(AggregateUse use) {
        if (use.withinGroup()) {
            throw new GatunException(ErrorCode.UNSUPPORTED, use.name() + " does not take WITHIN GROUP");
        }
        boolean distinct = use.distinct()
                && !(INDIFFERENT_TO_REPEATS.contains(use.name())
                        && use.arguments().size() == 1);
        return new AggregateUse(use.name(), use.arguments(), distinct, use.filter(), use.order(), false);
    }

    private static void define(String names, AggregateBinding.Definition definition) {
        for (String name : names.split(" ", -1)) {
            DEFINITIONS.put(name, definition);
        }
    }
}

package dev.gatun.typing;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Expression;
import dev.gatun.function.Casts;
import dev.gatun.function.Constants;
import dev.gatun.function.library.nested.NestedLibrary;
import dev.gatun.function.list.ListAggregate;
import dev.gatun.type.ListType;
import dev.gatun.type.PrimitiveType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions of lists and maps that are written in terms of other calls, or of aggregates. */
public final class ListRules {
    /** What a function does with its lambda. */
    public enum LambdaUse {
        TRANSFORM("list_transform array_transform list_apply array_apply apply"),
        FILTER("list_filter array_filter filter"),
        REDUCE("list_reduce array_reduce reduce");

        private final String names;

        LambdaUse(String names) {
            this.names = names;
        }
    }

    private interface Body {
        Expression bind(TypeRules rules, String name, List<Expression> arguments);
    }

    private record Rule(int fewest, int most, Body body) {}

    private static final String AGGREGATES =
            "sum min max avg count product first last any_value median mad mode entropy"
                    + " histogram string_agg bool_and bool_or bit_and bit_or bit_xor var_samp var_pop stddev_samp stddev_pop sem"
                    + " skewness kurtosis kurtosis_pop approx_count_distinct";

    private static final Map<String, Rule> RULES = new HashMap<>();
    private static final Map<String, LambdaUse> LAMBDA_USES = new HashMap<>();

    static {
        define("list_append array_append array_push_back", 2, 2, (rules, _, given) -> extend(rules, given, true));
        define("array_push_front", 2, 2, (rules, _, given) -> extend(rules, given, false));
        define("list_prepend array_prepend", 2, 2, (rules, _, given) -> extend(rules, given.reversed(), false));
        define("map_contains_value", 2, 2, (rules, _, given) -> holds(rules, "map_values", given.get(0), given.get(1)));
        define("map_contains_entry", 3, 3, (rules, _, given) -> {
            List<Expression> entry = List.of(Constants.of("key"), given.get(1), Constants.of("value"), given.get(2));
            return holds(rules, "map_entries", given.get(0), rules.call("struct_pack", entry));
        });
        define("list_aggregate list_aggr array_aggregate array_aggr aggregate", 2, 4, ListRules::named);
        for (String function : AGGREGATES.split(" ", -1)) {
            define(
                    "list_" + function,
                    1,
                    1,
                    (rules, name, given) -> aggregate(rules, name, function, given.getFirst(), List.of()));
        }

        for (LambdaUse use : LambdaUse.values()) {
            for (String name : use.names.split(" ", -1)) {
                LAMBDA_USES.put(name, use);
            }
        }
    }

    private ListRules() {}

    /** Null if the function takes no lambda. */
    public static @Nullable LambdaUse lambdaUse(String name) {
        return LAMBDA_USES.get(name);
    }

    static List<String> names() {
        return Stream.concat(RULES.keySet().stream(), LAMBDA_USES.keySet().stream())
                .toList();
    }

    /** Null if the call is none of these. */
    static @Nullable Expression call(TypeRules rules, String name, List<Expression> arguments) {
        if ((name.equals("||") || name.equals("concat")) && areLists(arguments)) {
            return rules.call(name.equals("||") ? NestedLibrary.JOIN_LISTS : "list_concat", arguments);
        }
        Rule rule = RULES.get(name);
        if (rule != null && (arguments.size() < rule.fewest || arguments.size() > rule.most)) {
            throw Overloads.mismatch(name, arguments, "");
        }
        return rule == null ? null : rule.body.bind(rules, name, arguments);
    }

    private static boolean areLists(List<Expression> arguments) {
        return arguments.stream().anyMatch(each -> each.type() instanceof ListType)
                && arguments.stream()
                        .allMatch(each -> each.type() instanceof ListType || each.type() == PrimitiveType.NULL);
    }

    private static Expression extend(TypeRules rules, List<Expression> listAndValue, boolean atEnd) {
        List<Expression> lists = List.of(listAndValue.get(0), rules.call("list_value", listAndValue.subList(1, 2)));
        return rules.call("list_concat", atEnd ? lists : lists.reversed());
    }

    private static Expression holds(TypeRules rules, String part, Expression map, Expression wanted) {
        return rules.call("list_contains", List.of(rules.call(part, List.of(map)), wanted));
    }

    private static Expression named(TypeRules rules, String name, List<Expression> arguments) {
        String function =
                Casts.text(Constants.value(constant(name, arguments.get(1)))).toLowerCase(Locale.ROOT);
        return aggregate(rules, name, function, arguments.getFirst(), arguments.subList(2, arguments.size()));
    }

    private static Expression constant(String name, Expression argument) {
        if (!Constants.isConstant(argument)) {
            throw new GatunException(ErrorCode.UNSUPPORTED, "what follows the list in " + name + " must be constant");
        }
        return argument;
    }

    private static void define(String names, int fewest, int most, Body body) {
        for (String name : names.split(" ", -1)) {
            RULES.put(name, new Rule(fewest, most, body));
        }
    }

    private static Expression aggregate(
            TypeRules rules, String name, String function, Expression argument, List<Expression> others) {
        Expression list = NestedLibrary.list(name, argument);
        List<Expression> arguments =
                new ArrayList<>(List.of(new Expression.Input(0, ((ListType) list.type()).element())));
        others.forEach(other -> arguments.add(constant(name, other)));
        List<AggregateCall> calls = new ArrayList<>();
        Expression result = rules.aggregate(new AggregateUse(function, arguments), slot -> {
            calls.add(slot.call());
            return new Expression.Input(calls.size() - 1, slot.call().type());
        });
        return ListAggregate.of(name, list, List.copyOf(calls), result);
    }
}

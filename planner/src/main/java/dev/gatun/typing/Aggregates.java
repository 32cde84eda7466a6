package dev.gatun.typing;

import dev.gatun.aggregate.BasicAggregate;
import dev.gatun.aggregate.holistic.Frequency;
import dev.gatun.aggregate.ordered.Collecting;
import dev.gatun.aggregate.ordered.Pick;
import dev.gatun.aggregate.sketch.ApproxDistinct;
import dev.gatun.aggregate.statistic.Bitwise;
import dev.gatun.aggregate.statistic.DoubleFold;
import dev.gatun.aggregate.statistic.Regression;
import dev.gatun.aggregate.statistic.Statistic;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Expression;
import dev.gatun.function.Casts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Every aggregate that SQL and DataFrames can call, by name. */
final class Aggregates {
    private static final Map<String, AggregateBinding.Definition> DEFINITIONS = new HashMap<>();
    private static final Set<String> INDIFFERENT_TO_REPEATS =
            Set.of("min", "max", "bool_and", "bool_or", "every", "bit_and", "bit_or", "approx_count_distinct");
    private static final Set<String> WITHIN_GROUP = Set.of("percentile_cont", "percentile_disc", "mode");

    static {
        define("count", SumAggregates::count);
        define("sum", SumAggregates::sum);
        define("avg mean", SumAggregates::average);
        define(
                "count_star",
                call -> call.compute(
                        BasicAggregate.COUNT_ROWS, call.arguments(0, 0).toArray(Expression[]::new)));
        define("count_if countif", NumberAggregates::countIf);
        define("fsum kahan_sum sumkahan", call -> NumberAggregates.ofDoubles(call, DoubleFold.FSUM, 1));
        define("favg", NumberAggregates::preciseAverage);
        define("product", call -> NumberAggregates.ofDoubles(call, DoubleFold.PRODUCT, 1));
        define("geomean geometric_mean", NumberAggregates::geometricMean);
        define("weighted_avg wavg", NumberAggregates::weightedAverage);
        define("bool_and every", call -> NumberAggregates.ofBooleans(call, BasicAggregate.MIN));
        define("bool_or", call -> NumberAggregates.ofBooleans(call, BasicAggregate.MAX));
        for (Bitwise function : Bitwise.values()) {
            define(function.name(), call -> NumberAggregates.bitwise(call, function));
        }

        for (Statistic function : Statistic.values()) {
            define(function.name(), call -> NumberAggregates.ofDoubles(call, function, 1));
        }
        define("variance", call -> NumberAggregates.ofDoubles(call, Statistic.VAR_SAMP, 1));
        define("stddev", call -> NumberAggregates.ofDoubles(call, Statistic.STDDEV_SAMP, 1));
        for (Regression function : Regression.values()) {
            define(function.name(), call -> NumberAggregates.ofDoubles(call, function, 2));
        }
        define("regr_count", NumberAggregates::pairCount);
        define("regr_avgy", call -> NumberAggregates.pairAverage(call, 0));
        define("regr_avgx", call -> NumberAggregates.pairAverage(call, 1));

        define("median", QuantileAggregates::median);
        define("quantile quantile_disc percentile_disc", QuantileAggregates::discrete);
        define("quantile_cont percentile_cont", QuantileAggregates::continuous);
        define("mad", QuantileAggregates::medianDeviation);
        define("mode", call -> call.computeInOrder(Frequency.MODE, call.onlyArgument()));
        define("entropy", call -> call.compute(Frequency.ENTROPY, call.onlyArgument()));
        define("histogram", call -> call.compute(Frequency.HISTOGRAM, call.onlyArgument()));
        define("approx_quantile", QuantileAggregates::approximate);
        define(
                "approx_count_distinct",
                call -> call.compute(ApproxDistinct.APPROX_COUNT_DISTINCT, call.onlyArgument()));

        define("min", call -> OrderedAggregates.extreme(call, BasicAggregate.MIN));
        define("max", call -> OrderedAggregates.extreme(call, BasicAggregate.MAX));
        define("first arbitrary", call -> OrderedAggregates.outermost(call, Pick.By.ORDER, Pick.Skips.NONE));
        define("last", call -> OrderedAggregates.outermost(call, Pick.By.REVERSE_ORDER, Pick.Skips.NONE));
        define("any_value", call -> OrderedAggregates.outermost(call, Pick.By.ORDER, Pick.Skips.NULLS));
        defineAtExtreme("min", Pick.By.LEAST);
        defineAtExtreme("max", Pick.By.GREATEST);
        define("list array_agg", call -> call.compute(new Collecting.ToList(), call.onlyArgument()));
        define("string_agg group_concat listagg", OrderedAggregates::text);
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

    /** The use with the values of WITHIN GROUP as its first argument, and without a DISTINCT that changes nothing. */
    static AggregateUse plain(AggregateUse use) {
        List<Expression> arguments = new ArrayList<>(use.arguments());
        if (use.withinGroup()
                && WITHIN_GROUP.contains(use.name())
                && use.order().size() == 1) {
            arguments.addFirst(use.order().getFirst().value());
        } else if (use.withinGroup()) {
            throw new GatunException(
                    ErrorCode.UNSUPPORTED,
                    "WITHIN GROUP is for percentile_cont, percentile_disc and mode, with one key");
        } else if (use.name().startsWith("percentile_")) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, use.name() + " needs WITHIN GROUP (ORDER BY ...)");
        }
        boolean distinct = use.distinct() && !(INDIFFERENT_TO_REPEATS.contains(use.name()) && arguments.size() == 1);
        return new AggregateUse(use.name(), arguments, distinct, use.filter(), use.order(), use.withinGroup());
    }

    private static void defineAtExtreme(String extreme, Pick.By by) {
        define(
                "arg_" + extreme + " arg" + extreme + " " + extreme + "_by",
                call -> OrderedAggregates.atExtreme(call, by, Pick.Skips.NULLS));
        define("arg_" + extreme + "_null", call -> OrderedAggregates.atExtreme(call, by, Pick.Skips.NULL_KEYS));
        define("arg_" + extreme + "_nulls_last", call -> OrderedAggregates.atExtreme(call, by, Pick.Skips.NONE));
    }

    private static void define(String names, AggregateBinding.Definition definition) {
        for (String name : names.split(" ", -1)) {
            DEFINITIONS.put(name.toLowerCase(Locale.ROOT), definition);
        }
    }
}

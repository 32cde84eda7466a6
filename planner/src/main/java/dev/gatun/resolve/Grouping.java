package dev.gatun.resolve;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.aggregate.AggregateFunction;
import dev.gatun.expression.Expression;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.syntax.Errors;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Value;
import dev.gatun.typing.TypeRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The keys and aggregates of one SELECT. Its columns are the keys, and then each different aggregate. */
final class Grouping {
    /** @param distinct whether the call reads the distinct values, which are then the column after the keys */
    private record Slot(AggregateCall call, boolean distinct) {}

    private static final Set<String> INDIFFERENT_TO_REPEATS = Set.of("min", "max");

    private final TypeRules rules;
    private final Numbering<Expression> keys = new Numbering<>();
    private final Numbering<Slot> slots = new Numbering<>();
    private @Nullable Expression distinctArgument;

    Grouping(TypeRules rules, List<Expression> keys) {
        this.rules = rules;
        keys.forEach(this.keys::add);
    }

    /** An expression over the input as one over the groups, if it is a key or a constant; otherwise null. */
    @Nullable
    Expression perGroup(Expression perRow) {
        if (isConstant(perRow)) {
            return perRow;
        }
        int key = keys.indexOf(perRow);
        return key < 0 ? null : new Expression.Input(key, perRow.type());
    }

    static boolean isConstant(Expression expression) {
        return !expression.anyMatch(Expression.Input.class::isInstance) && !expression.isVolatile();
    }

    Expression aggregate(String name, List<Expression> arguments, boolean distinct) {
        if (!distinct || arguments.size() != 1 || INDIFFERENT_TO_REPEATS.contains(name)) {
            return rules.aggregate(name, arguments, call -> column(new Slot(call, false)));
        }
        Expression argument = arguments.getFirst();
        if (distinctArgument != null && !distinctArgument.equals(argument)) {
            throw Errors.unsupported(null, "a query with DISTINCT aggregates over different arguments or filters");
        }
        distinctArgument = argument;
        Expression values = new Expression.Input(keys.size(), argument.type());
        return rules.aggregate(name, List.of(values), call -> column(new Slot(call, true)));
    }

    private Expression column(Slot slot) {
        return new Expression.Input(keys.size() + slots.add(slot), slot.call().type());
    }

    /** Call it once every aggregate is known. */
    LogicalPlan over(LogicalPlan input) {
        if (distinctArgument != null) {
            return stacked(input, distinctArgument);
        }
        return new LogicalPlan.Aggregate(
                input, keys.list(), slots.list().stream().map(Slot::call).toList());
    }

    /** Groups by the keys and the distinct argument, and again by the keys. Other aggregates take part in both. */
    private LogicalPlan stacked(LogicalPlan input, Expression argument) {
        List<Expression> innerKeys = new ArrayList<>(keys.list());
        List<Expression> outerKeys = new ArrayList<>();
        innerKeys.forEach(key -> outerKeys.add(new Expression.Input(outerKeys.size(), key.type())));
        innerKeys.add(argument);

        List<AggregateCall> innerCalls = new ArrayList<>();
        List<AggregateCall> outerCalls = new ArrayList<>();
        List<Expression> results = new ArrayList<>(outerKeys);
        for (Slot slot : slots.list()) {
            AggregateCall call = slot.call();
            if (!slot.distinct()) {
                Expression partial = new Expression.Input(innerKeys.size() + innerCalls.size(), call.type());
                innerCalls.add(call);
                call = new AggregateCall(combining(call.function()), partial);
            }
            outerCalls.add(call);
            Expression result = new Expression.Input(results.size(), call.type());
            results.add(call.type().equals(slot.call().type()) ? result : asCount(result));
        }
        LogicalPlan outer = new LogicalPlan.Aggregate(
                new LogicalPlan.Aggregate(input, innerKeys, innerCalls), outerKeys, outerCalls);
        return new LogicalPlan.Project(outer, results, outer.schema().names());
    }

    private static AggregateFunction combining(AggregateFunction partial) {
        return switch (partial) {
            case COUNT_ROWS, COUNT_NULLS, SUM -> AggregateFunction.SUM;
            case MIN, MAX -> partial;
        };
    }

    /** A sum of counts is wider than a count, and null over no rows. */
    private Expression asCount(Expression sum) {
        Expression zero = new Expression.Literal(Value.of(PrimitiveType.BIGINT, 0));
        return rules.coalesce(List.of(rules.cast(sum, PrimitiveType.BIGINT), zero));
    }
}

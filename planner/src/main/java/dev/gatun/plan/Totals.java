package dev.gatun.plan;

import static java.util.Objects.requireNonNull;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.expression.Expression;
import dev.gatun.function.Casts;
import dev.gatun.type.Value;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/** Merges the finished results of aggregates over parts of a group. */
public final class Totals {
    private Totals() {}

    /** Groups {@code parts} by {@code keys}, and gives those and the total of each call's {@code partials}. */
    public static LogicalPlan of(
            LogicalPlan parts, List<Expression> keys, List<AggregateCall> calls, List<Expression> partials) {
        List<AggregateCall> merging = new ArrayList<>();
        for (AggregateCall call : calls) {
            merging.add(new AggregateCall(requireNonNull(call.ofPartialResults()), partials.get(merging.size())));
        }
        return as(calls, new LogicalPlan.Aggregate(parts, keys, merging));
    }

    /** The keys and results of {@code totals}, as {@code calls} would give them: a sum of counts is wider, and may be null. */
    public static LogicalPlan as(List<AggregateCall> calls, LogicalPlan.Aggregate totals) {
        List<Expression> columns = Plans.columns(totals);
        int column = totals.keys().size();
        for (AggregateCall call : calls) {
            Expression total = new Casts(ZoneOffset.UTC).cast(columns.get(column), call.type());
            columns.set(column++, totals.keys().isEmpty() || call.filter() != null ? orOverNoRows(call, total) : total);
        }
        return Plans.project(totals, columns);
    }

    /** The call's result, from one that is null where there was no group: a count of nothing is 0. */
    public static Expression orOverNoRows(AggregateCall call, Expression result) {
        Value empty = call.function().overNoRows(call.type());
        return empty instanceof Value.Null
                ? result
                : new Expression.Coalesce(List.of(result, new Expression.Literal(empty)));
    }
}

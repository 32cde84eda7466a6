package dev.gatun.lower;

import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Value;
import dev.gatun.window.WindowCall;
import dev.gatun.window.WindowFunction;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A bound that a filter puts on a rank, as in {@code row_number() <= 3}. No row ranked past it need be sorted.
 *
 * @param count the highest rank that passes
 */
record RankLimit(WindowFunction ranking, long count) {
    private static final Set<WindowFunction> RANKINGS =
            EnumSet.of(WindowFunction.ROW_NUMBER, WindowFunction.RANK, WindowFunction.DENSE_RANK);

    /** Null unless every call is a ranking, since other functions may read the rows further on. */
    static @Nullable RankLimit of(LogicalPlan.Window window, List<Expression> conditions) {
        List<WindowFunction> rankings = new ArrayList<>();
        for (WindowCall call : window.calls()) {
            if (!(call instanceof WindowCall.Builtin builtin && RANKINGS.contains(builtin.function()))) {
                return null;
            }
            rankings.add(builtin.function());
        }
        int firstCall = window.input().schema().size();
        for (Expression condition : conditions) {
            long highest = highest(condition);
            int call = highest == Long.MAX_VALUE
                    ? -1
                    : Restriction.columnOf(condition.children().getFirst()) - firstCall;
            if (call >= 0) {
                return new RankLimit(rankings.get(call), Math.max(1, highest));
            }
        }
        return null;
    }

    /** The greatest BIGINT for which {@code condition} may be true of its first child. */
    private static long highest(Expression condition) {
        return switch (condition) {
            case Expression.InRange range -> range.high();
            case Expression.InList in ->
                in.values().stream().mapToLong(RankLimit::bigint).max().orElse(Long.MAX_VALUE);
            case Expression.Compare(Comparison comparison, Expression _, Expression.Literal(Value value)) ->
                switch (comparison) {
                    case EQUAL, LESS_OR_EQUAL -> bigint(value);
                    case LESS -> Math.max(1, bigint(value)) - (bigint(value) == Long.MAX_VALUE ? 0 : 1);
                    default -> Long.MAX_VALUE;
                };
            default -> Long.MAX_VALUE;
        };
    }

    private static long bigint(Value value) {
        return value instanceof Value.Integral integral && value.type() == PrimitiveType.BIGINT
                ? integral.bits().longValueExact()
                : Long.MAX_VALUE;
    }
}

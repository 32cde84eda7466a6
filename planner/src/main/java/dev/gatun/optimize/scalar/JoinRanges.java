package dev.gatun.optimize.scalar;

import static java.util.Objects.requireNonNull;

import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.type.Lane;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Joins the bounds on an integer column into one range test. A bound moves up to the first on its column, which only
 * spares later conditions rows.
 */
public final class JoinRanges {
    private JoinRanges() {}

    public static List<Expression> apply(List<Expression> terms) {
        List<Expression> joined = new ArrayList<>();
        Map<Expression, Integer> places = new HashMap<>();
        for (Expression term : terms) {
            Expression.InRange range = asRange(term);
            Integer place = range == null ? null : places.putIfAbsent(range.operand(), joined.size());
            if (range == null || place == null) {
                joined.add(term);
            } else {
                Expression.InRange earlier = requireNonNull(asRange(joined.get(place)));
                long low = Math.max(earlier.low(), range.low());
                joined.set(place, new Expression.InRange(range.operand(), low, Math.min(earlier.high(), range.high())));
            }
        }
        return joined;
    }

    private static Expression.@Nullable InRange asRange(Expression term) {
        if (term instanceof Expression.InRange range) {
            return range.operand().isVolatile() ? null : range;
        }
        if (!(term instanceof Expression.Compare(Comparison comparison, Expression operand, Expression bound))
                || !(bound instanceof Expression.Literal(Value.Integral(Type type, BigInteger bits)))
                || (type.lane() != Lane.INT && type.lane() != Lane.LONG)
                || operand.isVolatile()) {
            return null;
        }
        long value = bits.longValueExact();
        return switch (comparison) {
            case EQUAL -> new Expression.InRange(operand, value, value);
            case LESS_OR_EQUAL -> new Expression.InRange(operand, Long.MIN_VALUE, value);
            case GREATER_OR_EQUAL -> new Expression.InRange(operand, value, Long.MAX_VALUE);
            case LESS -> value == Long.MIN_VALUE ? null : new Expression.InRange(operand, Long.MIN_VALUE, value - 1);
            case GREATER -> value == Long.MAX_VALUE ? null : new Expression.InRange(operand, value + 1, Long.MAX_VALUE);
            case NOT_EQUAL -> null;
        };
    }
}

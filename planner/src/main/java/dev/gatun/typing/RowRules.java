package dev.gatun.typing;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.function.Constants;
import dev.gatun.function.Repetition;
import dev.gatun.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Compares rows such as {@code (a, b)} value by value, so that each pair finds its own type and can be a join's key.
 * As in a struct, a null equals a null and is greater than any value, so the result is never null.
 */
public record RowRules(TypeRules rules) {
    public Expression compare(Comparison comparison, List<Expression> left, List<Expression> right) {
        if (left.size() != right.size()) {
            throw new GatunException(
                    ErrorCode.TYPE_MISMATCH,
                    "cannot compare rows of " + left.size() + " and " + right.size() + " values");
        }
        List<Expression> equal = IntStream.range(0, left.size())
                .mapToObj(index -> equal(left.get(index), right.get(index)))
                .toList();
        return switch (comparison) {
            case EQUAL -> new Expression.And(equal);
            case NOT_EQUAL -> new Expression.Not(new Expression.And(equal));
            case LESS -> less(left, right, equal);
            case GREATER -> less(right, left, equal);
            case LESS_OR_EQUAL -> new Expression.Not(less(right, left, equal));
            case GREATER_OR_EQUAL -> new Expression.Not(less(left, right, equal));
        };
    }

    /** The values as a struct, with the names that PostgreSQL gives a row's fields. */
    public Expression struct(List<Expression> values) {
        List<Expression> arguments = new ArrayList<>();
        for (Expression value : values) {
            arguments.add(Constants.of("f" + (arguments.size() / 2 + 1)));
            arguments.add(value);
        }
        return rules.call("struct_pack", arguments);
    }

    /** Against a constant it is a plain equality, which a scan can use. */
    private Expression equal(Expression left, Expression right) {
        Value constant = Constants.tryValue(right);
        if (constant == null || constant instanceof Value.Null || left.isVolatile()) {
            return new Expression.Not(rules.distinctFrom(left, right));
        }
        return new Expression.And(
                List.of(rules.compare(Comparison.EQUAL, left, right), new Expression.Not(new Expression.IsNull(left))));
    }

    private Expression less(List<Expression> left, List<Expression> right, List<Expression> equal) {
        List<Expression> results = new ArrayList<>();
        for (Expression first : left) {
            Expression second = Repetition.again(right.get(results.size()), "a comparison of rows");
            Expression values = rules.compare(Comparison.LESS, Repetition.again(first, "a comparison of rows"), second);
            results.add(new Expression.Coalesce(List.of(values, new Expression.IsNull(second))));
        }
        return new Expression.Case(
                equal.stream().<Expression>map(Expression.Not::new).toList(),
                results,
                new Expression.Literal(Value.FALSE));
    }
}

package dev.gatun.typing;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.function.Constants;
import dev.gatun.function.Repetition;
import dev.gatun.type.StructType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Compares rows such as {@code (a, b)} value by value, so that each pair finds its own type and can be a join's key.
 * As in a struct, a null equals a null and is greater than any value, so the result is never null.
 */
public record RowRules(TypeRules rules) {
    /** Up to this many rows after IN are compared one by one. */
    private static final int FEW_ROWS = 8;

    public Expression compare(Comparison comparison, List<Expression> left, List<Expression> right) {
        checkSizes(left, right);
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

    public Expression in(List<Expression> row, List<List<Expression>> items) {
        if (items.size() <= FEW_ROWS) {
            row.forEach(value -> Repetition.again(value, "IN"));
            return new Expression.Or(items.stream()
                    .map(item -> compare(Comparison.EQUAL, row, item))
                    .toList());
        }
        // As structs of one type, the constant rows become a set.
        items.forEach(item -> checkSizes(row, item));
        List<Type> types = IntStream.range(0, row.size())
                .mapToObj(index -> CommonType.toCompare(
                        Stream.concat(Stream.of(row), items.stream())
                                .map(each -> each.get(index))
                                .toList(),
                        true))
                .toList();
        Function<List<Expression>, Expression> typed = values -> struct(IntStream.range(0, types.size())
                .mapToObj(index -> rules.cast(values.get(index), types.get(index)))
                .toList());
        return rules.in(typed.apply(row), items.stream().map(typed).toList());
    }

    private static void checkSizes(List<Expression> left, List<Expression> right) {
        if (left.size() != right.size()) {
            throw new GatunException(
                    ErrorCode.TYPE_MISMATCH,
                    "cannot compare rows of " + left.size() + " and " + right.size() + " values");
        }
    }

    /** The values as a struct. */
    public Expression struct(List<Expression> values) {
        List<Expression> arguments = new ArrayList<>();
        for (Expression value : values) {
            arguments.add(Constants.of(StructType.rowField(arguments.size() / 2)));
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

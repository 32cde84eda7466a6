package dev.gatun.lower;

import static java.util.Objects.requireNonNull;

import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.join.JoinFilter;
import dev.gatun.key.IntegerKeys;
import dev.gatun.operator.EarlyJoinTests;
import dev.gatun.pipeline.Run;
import dev.gatun.scan.ScanFilter;
import dev.gatun.scan.ValueRange;
import dev.gatun.type.NestedType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Schema;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something that a later step will do to one column's rows anyway, so that they may be dropped sooner: a constant
 * range, the threshold of a top-N, or the keys of a join.
 *
 * @param joinFilter if present, tests rows as well as chunks
 */
record Restriction(
        int column,
        Function<Run, ValueRange> range,
        @Nullable JoinFilter joinFilter,
        ScanFilter.@Nullable Hint hint) {
    Restriction(int column, Function<Run, ValueRange> range, @Nullable JoinFilter joinFilter) {
        this(column, range, joinFilter, joinFilter == null ? null : new ScanFilter.Keys(joinFilter::keys));
    }

    boolean testsRows() {
        return joinFilter != null;
    }

    EarlyJoinTests.Test rowTest() {
        return new EarlyJoinTests.Test(column, requireNonNull(joinFilter));
    }

    /** No source keeps bounds that order as nested values do. */
    static List<ScanFilter> scanFilters(List<Restriction> restrictions, Schema scanned) {
        return restrictions.stream()
                .filter(each -> !(scanned.field(each.column).type() instanceof NestedType))
                .map(each -> new ScanFilter(each.column, each.range, each.hint))
                .toList();
    }

    Restriction at(int newColumn) {
        return new Restriction(newColumn, range, joinFilter, hint);
    }

    /** The same on the input of {@code value}, or nothing unless that is a column. */
    Stream<Restriction> on(Expression value) {
        int source = columnOf(value);
        return source < 0 ? Stream.empty() : Stream.of(at(source));
    }

    /** The input column whose values these are, at most widened to a long, or -1. */
    static int columnOf(Expression value) {
        return switch (value) {
            case Expression.Input input -> input.column();
            case Expression.Retype(Expression operand, Type type)
            when IntegerKeys.covers(type)
                    && IntegerKeys.covers(operand.type())
                    && operand.type() != PrimitiveType.NULL -> columnOf(operand);
            default -> -1;
        };
    }

    /** Those on the first columns of an output, as they are on the input that {@code values} are computed from. */
    static List<Restriction> through(List<Expression> values, List<Restriction> restrictions) {
        return restrictions.stream()
                .filter(restriction -> restriction.column < values.size())
                .flatMap(restriction -> restriction.on(values.get(restriction.column)))
                .toList();
    }

    static List<Restriction> of(List<Expression> conditions) {
        return conditions.stream().flatMap(Restriction::of).toList();
    }

    private static Stream<Restriction> of(Expression condition) {
        return switch (condition) {
            case Expression.InRange(Expression operand, long low, long high) ->
                constant(operand, Value.of(operand.type(), low), Value.of(operand.type(), high));
            case Expression.Compare(Comparison comparison, Expression operand, Expression.Literal(Value value))
            when !(value instanceof Value.Null) && comparison != Comparison.NOT_EQUAL ->
                constant(
                        operand,
                        comparison == Comparison.LESS || comparison == Comparison.LESS_OR_EQUAL ? null : value,
                        comparison == Comparison.GREATER || comparison == Comparison.GREATER_OR_EQUAL ? null : value);
            case Expression.InList(Expression operand, List<Value> values) -> oneOf(operand, values);
            default -> Stream.empty();
        };
    }

    /** Of integers or strings. A short list is passed on whole, for Bloom filters. */
    private static Stream<Restriction> oneOf(Expression operand, List<Value> listed) {
        List<Value> values =
                listed.stream().filter(value -> !(value instanceof Value.Null)).toList();
        Comparator<Value> order = IntegerKeys.covers(operand.type())
                ? Comparator.comparing(value -> ((Value.Integral) value).bits())
                : Comparator.comparing(value -> ((Value.Bytes) value).bytes(), Arrays::compareUnsigned);
        boolean isText = operand.type() == PrimitiveType.VARCHAR || operand.type() == PrimitiveType.BLOB;
        if (values.isEmpty() || !(isText || IntegerKeys.covers(operand.type()))) {
            return Stream.empty();
        }
        ValueRange range = new ValueRange(
                Collections.min(values, order),
                Collections.max(values, order),
                false,
                values.size() <= ValueRange.MOST_LISTED ? values : null);
        return new Restriction(0, _ -> range, null).on(operand);
    }

    private static Stream<Restriction> constant(Expression operand, @Nullable Value low, @Nullable Value high) {
        ValueRange range = new ValueRange(low, high, false);
        return new Restriction(0, _ -> range, null).on(operand);
    }
}

package dev.gatun.window;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.aggregate.AggregateSink;
import dev.gatun.aggregate.AggregateSource;
import dev.gatun.aggregate.Aggregation;
import dev.gatun.expression.Expression;
import dev.gatun.join.Join;
import dev.gatun.join.JoinKey;
import dev.gatun.join.JoinKind;
import dev.gatun.operator.ProjectOperator;
import dev.gatun.pipeline.CollectSink;
import dev.gatun.pipeline.Flow;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.profile.Meter;
import dev.gatun.scan.CollectedSource;
import dev.gatun.type.Type;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Aggregates of whole partitions, without a sort: the rows are collected, grouped, and joined to their groups. */
final class PartitionTotals {
    private PartitionTotals() {}

    /** For a window without an order. */
    static boolean canCompute(WindowCall call) {
        return call instanceof WindowCall.Aggregate aggregate
                && aggregate.distinct().isEmpty()
                && call.frame().isWholePartition(false);
    }

    static Flow over(Window window, Flow input, List<Type> types) {
        List<Expression> keys =
                window.partition().stream().map(key -> column(types, key)).toList();
        List<AggregateCall> calls = window.calls().stream()
                .map(call -> ((WindowCall.Aggregate) call).call())
                .toList();
        List<Type> groupTypes = Stream.concat(
                        keys.stream().map(Expression::type), calls.stream().map(AggregateCall::type))
                .toList();
        Flow rows = Flow.of(new CollectedSource(
                input.into(new CollectSink(), Pipeline.Delivery.UNORDERED),
                IntStream.range(0, types.size()).boxed().toList()));
        Aggregation aggregation = new Aggregation(keys, calls);
        Flow groups = Flow.of(new AggregateSource(
                aggregation, rows.into(new AggregateSink(aggregation), Pipeline.Delivery.UNORDERED)));
        List<JoinKey> equalKeys = IntStream.range(0, keys.size())
                .mapToObj(key -> new JoinKey(keys.get(key), column(groupTypes, key), JoinKey.Nulls.EQUAL))
                .toList();
        Join join = new Join(
                JoinKind.INNER,
                new Join.Left(types, false),
                new Join.Right(groupTypes, groups, Meter.OFF),
                equalKeys,
                List.of(),
                List.of());
        List<Type> joined = Stream.concat(types.stream(), groupTypes.stream()).toList();
        List<Expression> withoutKeys = IntStream.range(0, joined.size())
                .filter(index -> index < types.size() || index >= types.size() + keys.size())
                .mapToObj(index -> column(joined, index))
                .toList();
        return join.probedBy(rows).then(new ProjectOperator(withoutKeys));
    }

    private static Expression column(List<Type> types, int index) {
        return new Expression.Input(index, types.get(index));
    }
}

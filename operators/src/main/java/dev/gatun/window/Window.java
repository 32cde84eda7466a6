package dev.gatun.window;

import dev.gatun.expression.Expression;
import dev.gatun.key.SortKey;
import dev.gatun.operator.ProjectOperator;
import dev.gatun.pipeline.BatchSink;
import dev.gatun.pipeline.CollectSink;
import dev.gatun.pipeline.Collected;
import dev.gatun.pipeline.Flow;
import dev.gatun.pipeline.GatherSource;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.pipeline.Sink;
import dev.gatun.sort.SortSink;
import dev.gatun.sort.SortedBlocks;
import dev.gatun.sort.SortedRuns;
import dev.gatun.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Window functions that share their partitions and order, and so one sort. */
public record Window(List<Integer> partition, List<SortKey> order, List<WindowCall> calls) {
    /**
     * The input's columns and then one for each call. Without partition keys the rows come in the window's order, or if
     * it has none in the input's.
     */
    public Flow over(Flow input, List<Type> types) {
        if (partition.isEmpty() && order.isEmpty() && calls.stream().allMatch(StreamedWindow::canStream)) {
            return Flow.of(new GatherSource(input.into(new BatchSink(), Pipeline.Delivery.ORDERED)))
                    .then(new StreamedWindow(calls));
        }
        if (order.isEmpty() && calls.stream().allMatch(PartitionTotals::canCompute)) {
            return PartitionTotals.over(this, input, types);
        }
        return over(input, types, UnaryOperator.identity());
    }

    /** @param beforeSort may drop rows on their way into the sort */
    Flow over(Flow input, List<Type> types, UnaryOperator<Sink<SortedRuns>> beforeSort) {
        List<Expression> columns = new ArrayList<>();
        types.forEach(type -> columns.add(new Expression.Input(columns.size(), type)));
        calls.stream().flatMap(Window::readAtOtherRows).forEach(value -> {
            if (!columns.contains(value)) {
                columns.add(value);
            }
        });
        Flow rows = columns.size() == types.size() ? input : input.then(new ProjectOperator(columns));
        WindowPlan plan = new WindowPlan(this, columns, types.size());
        if (partition.isEmpty() && order.isEmpty()) {
            Pipeline<Collected> collect = rows.into(new CollectSink(), Pipeline.Delivery.UNORDERED);
            return Flow.of(new WindowSource(plan, collect, run -> SortedBlocks.unsorted(collect, run)));
        }
        List<SortKey> keys = Stream.concat(
                        partition.stream().map(column -> new SortKey(column, false, false)), order.stream())
                .toList();
        Pipeline<SortedRuns> sort =
                rows.into(beforeSort.apply(new SortSink(keys, Long.MAX_VALUE)), Pipeline.Delivery.UNORDERED);
        return Flow.of(new WindowSource(plan, sort, run -> SortedBlocks.sorted(sort, partition.size(), run)));
    }

    /** These go through the sort as columns. What is read only at the current row is computed afterwards. */
    private static Stream<Expression> readAtOtherRows(WindowCall call) {
        Stream<Expression> values = switch (call) {
            case WindowCall.Builtin builtin ->
                builtin.arguments().stream().limit(builtin.function() == WindowFunction.NTILE ? 0 : 1);
            case WindowCall.Aggregate aggregate ->
                Stream.concat(aggregate.call().expressions().stream(), aggregate.distinct().stream());
        };
        return Stream.concat(values, Stream.ofNullable(call.frame().rangeKey()));
    }
}

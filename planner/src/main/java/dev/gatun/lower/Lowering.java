package dev.gatun.lower;

import dev.gatun.aggregate.AggregateSink;
import dev.gatun.aggregate.AggregateSource;
import dev.gatun.aggregate.Aggregation;
import dev.gatun.expression.Expression;
import dev.gatun.memory.Retained;
import dev.gatun.operator.FilterOperator;
import dev.gatun.operator.LimitOperator;
import dev.gatun.operator.ProjectOperator;
import dev.gatun.operator.RowsSource;
import dev.gatun.pipeline.BatchSink;
import dev.gatun.pipeline.GatherSource;
import dev.gatun.pipeline.MergeSource;
import dev.gatun.pipeline.Operator;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.pipeline.Sink;
import dev.gatun.pipeline.Source;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.sort.PresortedSink;
import dev.gatun.sort.SortSink;
import dev.gatun.sort.SortSource;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Cuts a plan into pipelines, at each step that must see all its input or see it on one task. */
public final class Lowering {
    /** A pipeline that has no sink yet. */
    private record Fragment(Source source, List<Operator> operators) {
        Fragment(Source source) {
            this(source, List.of());
        }

        Fragment then(Operator operator) {
            return new Fragment(
                    source,
                    Stream.concat(operators.stream(), Stream.of(operator)).toList());
        }

        <T extends Retained> Pipeline<T> into(Sink<T> sink, Pipeline.Delivery delivery) {
            return new Pipeline<>(source, operators, sink, delivery);
        }
    }

    private Lowering() {}

    /** The pipelines that send the plan's rows to {@code sink}, in order if the plan has one. */
    public static <T extends Retained> Pipeline<T> lower(LogicalPlan plan, Sink<T> sink) {
        return fragment(plan).into(sink, deliveryOf(plan));
    }

    /** Whether the plan's last pipeline has one task whatever the data. */
    public static boolean isSerial(LogicalPlan plan) {
        return switch (origin(plan)) {
            case LogicalPlan.Merge _, LogicalPlan.Limit _ -> true;
            case LogicalPlan.Aggregate aggregate -> aggregate.keys().isEmpty();
            default -> false;
        };
    }

    static Pipeline.Delivery deliveryOf(LogicalPlan plan) {
        LogicalPlan origin = origin(plan);
        return origin instanceof LogicalPlan.Leaf || origin instanceof LogicalPlan.Sort
                ? Pipeline.Delivery.ORDERED
                : Pipeline.Delivery.UNORDERED;
    }

    /** The node whose rows reach {@code plan} through nothing but filters and projections. */
    private static LogicalPlan origin(LogicalPlan plan) {
        LogicalPlan node = plan;
        while (node instanceof LogicalPlan.Filter || node instanceof LogicalPlan.Project) {
            node = node.inputs().getFirst();
        }
        return node;
    }

    private static Fragment fragment(LogicalPlan plan) {
        return switch (plan) {
            case LogicalPlan.Scan scan -> new Fragment(scan.table().scan(scan.columns()));
            case LogicalPlan.Rows rows ->
                new Fragment(new RowsSource(rows.schema().types(), rows.rows()));
            case LogicalPlan.Filter(LogicalPlan input, Expression condition) ->
                fragment(input)
                        .then(new FilterOperator(
                                condition instanceof Expression.And and ? and.children() : List.of(condition)));
            case LogicalPlan.Project project ->
                fragment(project.input()).then(new ProjectOperator(project.expressions()));
            case LogicalPlan.Aggregate aggregate -> {
                Aggregation aggregation = new Aggregation(aggregate.keys(), aggregate.calls());
                yield new Fragment(new AggregateSource(
                        aggregation,
                        fragment(aggregate.input()).into(new AggregateSink(aggregation), Pipeline.Delivery.UNORDERED)));
            }
            case LogicalPlan.Join _, LogicalPlan.Union _, LogicalPlan.Shared _ -> throw new UnsupportedOperationException();
            case LogicalPlan.Sort sort -> sorted(sort, Long.MAX_VALUE);
            case LogicalPlan.Limit limit -> serial(limit).then(new LimitOperator(limit.offset(), limit.count()));
            case LogicalPlan.Merge merge ->
                new Fragment(new MergeSource(IntStream.range(0, merge.inputs().size())
                        .mapToObj(index -> lower(merge.inputs().get(index), new PresortedSink(merge.keys(), index)))
                        .toList()));
        };
    }

    /** The limit's input, on one task. */
    private static Fragment serial(LogicalPlan.Limit limit) {
        if (limit.input() instanceof LogicalPlan.Sort sort) {
            long wanted = limit.offset() + limit.count();
            Fragment first = sorted(sort, wanted <= 0 ? Long.MAX_VALUE : wanted);
            return new Fragment(new GatherSource(first.into(new BatchSink(), Pipeline.Delivery.ORDERED)));
        }
        return isSerial(limit.input())
                ? fragment(limit.input())
                : new Fragment(new GatherSource(lower(limit.input(), new BatchSink())));
    }

    private static Fragment sorted(LogicalPlan.Sort sort, long limit) {
        return new Fragment(new SortSource(
                fragment(sort.input()).into(new SortSink(sort.keys(), limit), Pipeline.Delivery.UNORDERED)));
    }
}

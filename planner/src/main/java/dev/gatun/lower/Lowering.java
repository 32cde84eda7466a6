package dev.gatun.lower;

import dev.gatun.operator.LimitPerKeyOperator;
import dev.gatun.type.Schema;
import dev.gatun.key.SortKey;
import dev.gatun.aggregate.AggregateSink;
import dev.gatun.aggregate.AggregateSource;
import dev.gatun.aggregate.Aggregation;
import dev.gatun.pipeline.Append;
import java.util.ArrayList;
import dev.gatun.pipeline.BatchSink;
import dev.gatun.pipeline.CollectSink;
import dev.gatun.pipeline.Collected;
import dev.gatun.scan.CollectedSource;
import dev.gatun.column.DenseBatch;
import dev.gatun.operator.EarlyJoinTests;
import dev.gatun.expression.Expression;
import dev.gatun.operator.FilterOperator;
import dev.gatun.pipeline.Flow;
import dev.gatun.pipeline.GatherSource;
import java.util.HashMap;
import dev.gatun.join.Join;
import dev.gatun.operator.LimitOperator;
import java.util.List;
import dev.gatun.plan.LogicalPlan;
import java.util.Map;
import dev.gatun.pipeline.MergeSource;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.sort.PresortedSink;
import dev.gatun.operator.ProjectOperator;
import dev.gatun.memory.Retained;
import dev.gatun.operator.RowsSource;
import dev.gatun.scan.ScanFilter;
import dev.gatun.plan.SharedPlan;
import dev.gatun.pipeline.Sink;
import dev.gatun.sort.SortSink;
import dev.gatun.sort.SortSource;
import java.util.stream.Stream;
/**
 * Cuts a plan into pipelines, at each step that must see all its input or see it on one task. On the way down it
 * carries {@link Restriction}s to the scans. It runs for each execution, so it may look at the data.
 */
public final class Lowering {
    private final Map<SharedPlan, Pipeline<Collected>> shared = new HashMap<>();

    private Lowering() {}

    /** The pipelines that send the plan's rows to {@code sink}, in order if the plan has one. */
    public static <T extends Retained> Pipeline<T> lower(LogicalPlan plan, Sink<T> sink) {
        return new Lowering().pipeline(plan, sink);
    }

    public static boolean isSerial(LogicalPlan plan) {
        return RowOrder.isSerial(plan);
    }

    private <T extends Retained> Pipeline<T> pipeline(LogicalPlan plan, Sink<T> sink) {
        return flow(plan, List.of()).into(sink, RowOrder.deliveryOf(plan));
    }

    private Flow flow(LogicalPlan plan, List<Restriction> restrictions) {
        return switch (plan) {
            case LogicalPlan.Leaf leaf -> filtered(leaf, List.of(), restrictions);
            case LogicalPlan.Filter filter -> filter(filter, restrictions);
            case LogicalPlan.Project project -> project(project, restrictions);
            case LogicalPlan.Join join -> join(join, restrictions);
            case LogicalPlan.Union union -> union(union, restrictions);
            case LogicalPlan.Aggregate aggregate -> aggregate(aggregate, restrictions);
            case LogicalPlan.Sort sort -> sorted(sort, Long.MAX_VALUE, restrictions);
            case LogicalPlan.Limit limit -> serial(limit).then(new LimitOperator(limit.offset(), limit.count()));
            case LogicalPlan.LimitPerKey limit -> limitPerKey(limit, restrictions);
            case LogicalPlan.Merge merge -> merge(merge);
        };
    }

    private Flow filter(LogicalPlan.Filter filter, List<Restriction> restrictions) {
        List<Expression> conditions =
                filter.condition() instanceof Expression.And and ? and.children() : List.of(filter.condition());
        List<Restriction> all = concat(Restriction.of(conditions), restrictions);
        return filter.input() instanceof LogicalPlan.Leaf leaf
                ? filtered(leaf, conditions, all)
                : flow(filter.input(), all).then(new FilterOperator(conditions));
    }

    private Flow filtered(LogicalPlan.Leaf leaf, List<Expression> conditions, List<Restriction> restrictions) {
        List<ScanFilter> ranges = new ArrayList<>();
        List<EarlyJoinTests.Test> tests = new ArrayList<>();
        for (Restriction restriction : restrictions) {
            ranges.add(new ScanFilter(restriction.column(), restriction.range()));
            if (restriction.joinFilter() != null) {
                tests.add(new EarlyJoinTests.Test(restriction.column(), restriction.joinFilter()));
            }
        }
        Flow rows = Flow.of(
                switch (leaf) {
                    case LogicalPlan.Scan scan -> scan.table().scan(scan.columns(), ranges);
                    case LogicalPlan.Rows values -> new RowsSource(values.schema().types(), values.rows());
                    case LogicalPlan.Shared reader -> new CollectedSource(collected(reader.shared()), reader.columns());
                });
        return conditions.isEmpty() && tests.isEmpty() ? rows : rows.then(new FilterOperator(conditions, tests));
    }

    private Pipeline<Collected> collected(SharedPlan plan) {
        Pipeline<Collected> pipeline = shared.get(plan);
        if (pipeline == null) {
            pipeline = flow(plan.plan(), List.of()).into(new CollectSink(), Pipeline.Delivery.UNORDERED);
            shared.put(plan, pipeline);
        }
        return pipeline;
    }

    private Flow project(LogicalPlan.Project project, List<Restriction> restrictions) {
        return flow(project.input(), Restriction.through(project.expressions(), restrictions))
                .then(new ProjectOperator(project.expressions()));
    }

    private Flow join(LogicalPlan.Join plan, List<Restriction> restrictions) {
        JoinRestrictions sides = new JoinRestrictions(plan, restrictions);
        Join join = new Join(
                plan.kind(),
                new Join.Left(plan.left().schema().types(), RowOrder.isLeftSorted(plan)),
                plan.right().schema().types(),
                flow(plan.right(), sides.right),
                plan.keys(),
                plan.conditions());
        sides.addKeys(plan, join);
        return join.probedBy(flow(plan.left(), sides.left));
    }

    private Flow union(LogicalPlan.Union union, List<Restriction> restrictions) {
        List<Flow> parts = new ArrayList<>();
        for (LogicalPlan input : union.inputs()) {
            parts.add(flow(input, restrictions));
        }
        return Flow.of(new Append(parts));
    }

    private Flow aggregate(LogicalPlan.Aggregate plan, List<Restriction> restrictions) {
        Aggregation aggregation = new Aggregation(plan.keys(), plan.calls());
        Flow input = flow(plan.input(), Restriction.through(plan.keys(), restrictions));
        return Flow.of(new AggregateSource(
                aggregation, input.into(new AggregateSink(aggregation), Pipeline.Delivery.UNORDERED)));
    }

    private Flow merge(LogicalPlan.Merge merge) {
        List<Pipeline<DenseBatch>> inputs = new ArrayList<>();
        for (LogicalPlan input : merge.inputs()) {
            inputs.add(pipeline(input, new PresortedSink(merge.keys(), inputs.size())));
        }
        return Flow.of(new MergeSource(inputs));
    }

    /** The limit's input, on one task. */
    private Flow serial(LogicalPlan.Limit limit) {
        if (limit.input() instanceof LogicalPlan.Sort sort) {
            long wanted = limit.offset() + limit.count();
            return gathered(sorted(sort, wanted <= 0 ? Long.MAX_VALUE : wanted, List.of()));
        }
        return RowOrder.isSerial(limit.input())
                ? flow(limit.input(), List.of())
                : Flow.of(new GatherSource(pipeline(limit.input(), new BatchSink())));
    }

    private Flow limitPerKey(LogicalPlan.LimitPerKey limit, List<Restriction> restrictions) {
        Schema schema = limit.schema();
        List<SortKey> order = new ArrayList<>();
        List<Expression> keys = new ArrayList<>();
        for (int column : limit.keys()) {
            order.add(new SortKey(column, false, false));
            keys.add(new Expression.Input(column, schema.field(column).type()));
        }
        order.addAll(limit.order());
        List<Restriction> onKeys = restrictions.stream()
                .filter(restriction -> limit.keys().contains(restriction.column()))
                .toList();
        return gathered(sorted(new LogicalPlan.Sort(limit.input(), order), Long.MAX_VALUE, onKeys))
                .then(new LimitPerKeyOperator(keys, limit.offset(), limit.count()));
    }

    private static Flow gathered(Flow sorted) {
        return Flow.of(new GatherSource(sorted.into(new BatchSink(), Pipeline.Delivery.ORDERED)));
    }

    private Flow sorted(LogicalPlan.Sort sort, long limit, List<Restriction> restrictions) {
        SortSink sink = new SortSink(sort.keys(), limit);
        return Flow.of(new SortSource(flow(sort.input(), restrictions).into(sink, Pipeline.Delivery.UNORDERED)));
    }

    private static List<Restriction> concat(List<Restriction> first, List<Restriction> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}

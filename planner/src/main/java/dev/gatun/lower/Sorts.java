package dev.gatun.lower;

import dev.gatun.column.DenseBatch;
import dev.gatun.explain.Step;
import dev.gatun.key.SortKey;
import dev.gatun.operator.LimitOperator;
import dev.gatun.operator.ProjectOperator;
import dev.gatun.pipeline.BatchSink;
import dev.gatun.pipeline.Flow;
import dev.gatun.pipeline.GatherSource;
import dev.gatun.pipeline.MergeSource;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Plans;
import dev.gatun.scan.ScanFilter;
import dev.gatun.sort.PresortedSink;
import dev.gatun.sort.SortSink;
import dev.gatun.sort.SortSource;
import dev.gatun.window.FirstPerKey;
import dev.gatun.window.TopPerPartition;
import dev.gatun.window.Window;
import dev.gatun.window.WindowFunction;
import java.util.ArrayList;
import java.util.List;

/** Lowers the nodes that work on rows in an order: sorts, merges, limits and windows. */
record Sorts(Lowering inputs) {
    Flow merge(LogicalPlan.Merge merge, Step step) {
        List<Pipeline<DenseBatch>> streams = new ArrayList<>();
        for (LogicalPlan input : merge.inputs()) {
            streams.add(inputs.gather(input, new PresortedSink(merge.keys(), streams.size()), step));
        }
        return Flow.of(new MergeSource(streams));
    }

    Flow limit(LogicalPlan.Limit limit, Step step) {
        long wanted = limit.offset() + limit.count();
        Flow serial;
        if (limit.input() instanceof LogicalPlan.Sort sort) {
            serial = sortedOnOneTask(sort, wanted <= 0 ? Long.MAX_VALUE : wanted, step);
        } else if (RowOrder.isSerial(limit.input())) {
            serial = inputs.flow(limit.input(), List.of(), step);
        } else {
            serial = Flow.of(new GatherSource(inputs.gather(limit.input(), new BatchSink(), step)));
        }
        return serial.then(new LimitOperator(limit.offset(), limit.count()));
    }

    Flow sorted(LogicalPlan.Sort sort, long limit, List<Restriction> restrictions, Step parent) {
        SortSink sink = new SortSink(sort.keys(), limit);
        Step step = parent.input(sort.input(), labels -> labels.sort(sort, limit));
        List<Restriction> all = new ArrayList<>(restrictions);
        if (limit != Long.MAX_VALUE) {
            SortKey key = sort.keys().getFirst();
            ScanFilter.Hint first = givesEveryScannedRow(sort.input())
                    ? new ScanFilter.First(limit, key.descending(), key.nullsFirst())
                    : null;
            all.add(new Restriction(key.column(), sink::threshold, null, first));
        }
        return Flow.of(new SortSource(inputs.drain(sort.input(), all, sink, step)));
    }

    Flow limitPerKey(LogicalPlan.LimitPerKey limit, List<Restriction> restrictions, Step step) {
        Flow input = inputs.flow(limit.input(), on(limit.keys(), restrictions), step);
        if (limit.order().isEmpty() && limit.offset() == 0 && limit.count() == 1) {
            return FirstPerKey.over(limit.keys(), input, limit.schema().types());
        }
        return new TopPerPartition(
                        limit.keys(), limit.order(), WindowFunction.ROW_NUMBER, limit.offset(), limit.count())
                .over(input, limit.schema().types())
                .then(new ProjectOperator(Plans.columns(limit)));
    }

    Flow window(LogicalPlan.Window window, List<Restriction> restrictions, Step step) {
        return calls(window, inputs.flow(window.input(), on(window.partition(), restrictions), step));
    }

    /** The rows of {@code window} that are ranked within {@code limit}. */
    Flow top(LogicalPlan.Window window, RankLimit limit, List<Restriction> restrictions, Step parent) {
        Step step = parent.input(null, labels -> labels.top(window, limit.count()));
        Flow input = inputs.flow(window.input(), on(window.partition(), restrictions), step);
        Flow top = new TopPerPartition(window.partition(), window.order(), limit.ranking(), 0, limit.count())
                .over(input, window.input().schema().types());
        return step.meter()
                .of(
                        window.calls().size() == 1
                                ? top
                                : calls(window, top.then(new ProjectOperator(Plans.columns(window.input())))));
    }

    private static boolean givesEveryScannedRow(LogicalPlan plan) {
        return plan instanceof LogicalPlan.Project project
                ? givesEveryScannedRow(project.input())
                : plan instanceof LogicalPlan.Scan;
    }

    private static Flow calls(LogicalPlan.Window window, Flow input) {
        return new Window(window.partition(), window.order(), window.calls())
                .over(input, window.input().schema().types());
    }

    /** Those that drop whole partitions. */
    private static List<Restriction> on(List<Integer> keys, List<Restriction> restrictions) {
        return restrictions.stream()
                .filter(restriction -> keys.contains(restriction.column()))
                .toList();
    }

    private Flow sortedOnOneTask(LogicalPlan.Sort sort, long limit, Step parent) {
        Step gather = parent.input(null, _ -> "Gather in source order");
        Step merge = gather.input(null, labels -> labels.describe(sort));
        Flow rows = merge.meter().of(sorted(sort, limit, List.of(), merge));
        return Flow.of(new GatherSource(rows.into(gather.meter().of(new BatchSink()), Pipeline.Delivery.ORDERED)));
    }
}

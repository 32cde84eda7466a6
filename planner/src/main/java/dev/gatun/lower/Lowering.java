package dev.gatun.lower;

import dev.gatun.aggregate.AggregateSink;
import dev.gatun.aggregate.AggregateSource;
import dev.gatun.aggregate.Aggregation;
import dev.gatun.column.DenseBatch;
import dev.gatun.explain.Labels;
import dev.gatun.explain.Step;
import dev.gatun.expression.Expression;
import dev.gatun.join.Join;
import dev.gatun.memory.Retained;
import dev.gatun.operator.EarlyJoinTests;
import dev.gatun.operator.FilterOperator;
import dev.gatun.operator.ProjectOperator;
import dev.gatun.operator.RepeatOperator;
import dev.gatun.operator.RowsSource;
import dev.gatun.operator.UnnestOperator;
import dev.gatun.pipeline.Append;
import dev.gatun.pipeline.BatchSink;
import dev.gatun.pipeline.CollectSink;
import dev.gatun.pipeline.Collected;
import dev.gatun.pipeline.Flow;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.pipeline.Sink;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Plans;
import dev.gatun.plan.Readers;
import dev.gatun.plan.SharedPlan;
import dev.gatun.plan.WorkingTable;
import dev.gatun.recursion.Recursion;
import dev.gatun.scan.CollectedSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a plan into pipelines, at each step that must see all its input or see it on one task. On the way down it
 * carries {@link Restriction}s to the scans. It runs for each execution, so it may look at the data.
 */
public final class Lowering {
    private final Map<SharedPlan, Pipeline<Collected>> shared = new HashMap<>();

    private final Map<SharedPlan, Step> unplacedSteps = new HashMap<>();
    private final Sorts sorts = new Sorts(this);
    private final @Nullable Loop loop;

    private Lowering(@Nullable Loop loop) {
        this.loop = loop;
    }

    /** The pipelines that send the plan's rows to {@code sink}, in order if the plan has one. */
    public static <T extends Retained> Pipeline<T> lower(LogicalPlan plan, Sink<T> sink) {
        return lower(plan, sink, Step.NONE);
    }

    /** Also records the steps under {@code root}, and has them measured. */
    public static <T extends Retained> Pipeline<T> lower(LogicalPlan plan, Sink<T> sink, Step root) {
        Lowering lowering = new Lowering(null);
        lowering.lowerShared(plan, root);
        return lowering.gather(plan, sink, root);
    }

    /** Each after those that it reads, so that the stack need not hold a chain of them. One in a recursion waits for it. */
    private void lowerShared(LogicalPlan plan, Step root) {
        for (SharedPlan each : Readers.readersFirst(plan).reversed()) {
            boolean isReady = Plans.nodes(each.plan()).stream().allMatch(node -> switch (node) {
                case LogicalPlan.Scan scan -> !(scan.table() instanceof WorkingTable);
                case LogicalPlan.Shared reader -> shared.containsKey(reader.shared());
                default -> true;
            });
            if (isReady) {
                Step aside = root.aside();
                Pipeline<Collected> _ = collected(each, aside);
                unplacedSteps.put(each, aside);
            }
        }
    }

    <T extends Retained> Pipeline<T> gather(LogicalPlan plan, Sink<T> sink, Step parent) {
        Pipeline.Delivery delivery = RowOrder.deliveryOf(plan);
        Step step =
                parent.input(plan, _ -> delivery == Pipeline.Delivery.ORDERED ? "Gather in source order" : "Gather");
        return flow(plan, List.of(), step).into(step.meter().of(sink), delivery);
    }

    /** A pipeline whose sink takes all its rows before it sends anything. */
    <T extends Retained> Pipeline<T> drain(LogicalPlan plan, List<Restriction> restrictions, Sink<T> sink, Step step) {
        return flow(plan, restrictions, step).into(step.meter().of(sink), Pipeline.Delivery.UNORDERED);
    }

    Flow flow(LogicalPlan plan, List<Restriction> restrictions, Step parent) {
        if (loop != null && loop.isInvariant(plan) && !(plan instanceof LogicalPlan.Shared)) {
            return flow(LogicalPlan.Shared.of(new SharedPlan("input", plan)), restrictions, parent);
        }
        if (plan instanceof LogicalPlan.Leaf leaf && restrictions.stream().anyMatch(Restriction::testsRows)) {
            Step step = parent.input(null, labels -> "Filter by " + joinKeys(labels, leaf, restrictions));
            return step.meter().of(filtered(leaf, List.of(), restrictions, step));
        }
        if (plan instanceof LogicalPlan.Project project
                && project.expressions().stream().allMatch(Expression.Input.class::isInstance)) {
            return project(project, restrictions, parent);
        }
        Step step = plan instanceof LogicalPlan.Filter filter && filter.input() instanceof LogicalPlan.Leaf leaf
                ? parent.input(plan, labels -> labels.describe(plan) + alsoJoinKeys(labels, leaf, restrictions))
                : parent.input(plan);
        return step.meter().of(node(plan, restrictions, step).get());
    }

    /** Gives the work rather than doing it, since the frame of this switch is too large to repeat down a long chain. */
    private Supplier<Flow> node(LogicalPlan plan, List<Restriction> restrictions, Step step) {
        return switch (plan) {
            case LogicalPlan.Leaf leaf -> () -> leaf(leaf, restrictions, step);
            case LogicalPlan.Filter filter -> () -> filter(filter, restrictions, step);
            case LogicalPlan.Project project -> () -> project(project, restrictions, step);
            case LogicalPlan.Join join -> () -> join(join, restrictions, step);
            case LogicalPlan.Union union -> () -> union(union, restrictions, step);
            case LogicalPlan.Aggregate aggregate -> () -> aggregate(aggregate, restrictions, step);
            case LogicalPlan.Sort sort -> () -> sorts.sorted(sort, Long.MAX_VALUE, restrictions, step);
            case LogicalPlan.Limit limit -> () -> sorts.limit(limit, step);
            case LogicalPlan.LimitPerKey limit -> () -> sorts.limitPerKey(limit, restrictions, step);
            case LogicalPlan.Window window -> () -> sorts.window(window, restrictions, step);
            case LogicalPlan.Unnest unnest -> () -> unnest(unnest, restrictions, step);
            case LogicalPlan.Merge merge -> () -> sorts.merge(merge, step);
            case LogicalPlan.Repeat repeat ->
                () -> flow(repeat.input(), restrictions, step).then(new RepeatOperator(repeat.times()));
            case LogicalPlan.Recursive recursive -> () -> recursive(recursive, step);
        };
    }

    private Flow leaf(LogicalPlan.Leaf leaf, List<Restriction> restrictions, Step step) {
        return Flow.of(
                switch (leaf) {
                    case LogicalPlan.Scan scan when loop != null -> loop.rows.scan(scan.columns());
                    case LogicalPlan.Scan scan ->
                        scan.table().scan(scan.columns(), Restriction.scanFilters(restrictions, scan.schema()));
                    case LogicalPlan.Rows rows -> new RowsSource(rows.schema().types(), rows.rows());
                    case LogicalPlan.Shared reader ->
                        new CollectedSource(collected(reader.shared(), step), reader.columns());
                });
    }

    private Pipeline<Collected> collected(SharedPlan plan, Step parent) {
        if (loop != null && loop.isInvariant(plan.plan())) {
            Pipeline<Collected> once = loop.outside.collected(plan, parent);
            loop.invariants.add(once);
            return once;
        }
        Pipeline<Collected> pipeline = shared.get(plan);
        if (pipeline == null) {
            Step step = parent.input(plan.plan(), _ -> "Compute " + plan.name() + " once");
            pipeline = drain(plan.plan(), List.of(), new CollectSink(), step);
            shared.put(plan, pipeline);
        } else if (unplacedSteps.containsKey(plan)) {
            parent.adopt(unplacedSteps.remove(plan));
        }
        return pipeline;
    }

    private Flow filter(LogicalPlan.Filter filter, List<Restriction> restrictions, Step step) {
        List<Expression> conditions =
                filter.condition() instanceof Expression.And and ? and.children() : List.of(filter.condition());
        List<Restriction> all = new ArrayList<>(Restriction.of(conditions));
        all.addAll(restrictions);
        if (filter.input() instanceof LogicalPlan.Window window) {
            RankLimit limit = RankLimit.of(window, conditions);
            if (limit != null) {
                return sorts.top(window, limit, all, step).then(new FilterOperator(conditions));
            }
        }
        return filter.input() instanceof LogicalPlan.Leaf leaf
                ? filtered(leaf, conditions, all, step)
                : flow(filter.input(), all, step).then(new FilterOperator(conditions));
    }

    private Flow filtered(
            LogicalPlan.Leaf leaf, List<Expression> conditions, List<Restriction> restrictions, Step parent) {
        List<EarlyJoinTests.Test> tests = restrictions.stream()
                .filter(Restriction::testsRows)
                .map(Restriction::rowTest)
                .toList();
        Step step = parent.input(leaf);
        return step.meter().of(leaf(leaf, restrictions, step)).then(new FilterOperator(conditions, tests));
    }

    private static String alsoJoinKeys(Labels labels, LogicalPlan leaf, List<Restriction> restrictions) {
        return restrictions.stream().anyMatch(Restriction::testsRows)
                ? ", and by " + joinKeys(labels, leaf, restrictions)
                : "";
    }

    private static String joinKeys(Labels labels, LogicalPlan leaf, List<Restriction> restrictions) {
        return restrictions.stream()
                .filter(Restriction::testsRows)
                .map(restriction -> labels.column(leaf, restriction.column()))
                .distinct()
                .collect(Collectors.joining(", ", "join keys ", ""));
    }

    private Flow project(LogicalPlan.Project project, List<Restriction> restrictions, Step step) {
        return flow(project.input(), Restriction.through(project.expressions(), restrictions), step)
                .then(new ProjectOperator(project.expressions()));
    }

    private Flow join(LogicalPlan.Join plan, List<Restriction> restrictions, Step step) {
        JoinRestrictions sides = new JoinRestrictions(plan, restrictions);
        Loop hoisting = loop != null && loop.buildsOnce(plan) ? loop : null;
        Step build = step.input(plan.right(), _ -> hoisting == null ? "Build" : "Build once");
        Flow right = hoisting == null
                ? flow(plan.right(), sides.right, build)
                : hoisting.outside.flow(plan.right(), List.of(), build);
        Join join = new Join(
                plan.kind(),
                new Join.Left(plan.left().schema().types(), RowOrder.isLeftSorted(plan)),
                new Join.Right(plan.right().schema().types(), right, build.meter()),
                plan.keys(),
                JoinBounds.of(plan),
                plan.conditions());
        if (hoisting != null) {
            hoisting.invariants.addAll(join.waitsFor());
        }
        sides.addKeys(plan, join);
        return join.probedBy(flow(plan.left(), sides.left, step));
    }

    private Flow unnest(LogicalPlan.Unnest unnest, List<Restriction> restrictions, Step step) {
        return flow(unnest.input(), Restriction.through(Plans.columns(unnest.input()), restrictions), step)
                .then(new UnnestOperator(unnest.lists(), unnest.outer()));
    }

    private Flow union(LogicalPlan.Union union, List<Restriction> restrictions, Step step) {
        List<Flow> parts = new ArrayList<>();
        for (LogicalPlan input : union.inputs()) {
            parts.add(flow(input, restrictions, step));
        }
        return Flow.of(new Append(parts));
    }

    private Flow aggregate(LogicalPlan.Aggregate plan, List<Restriction> restrictions, Step parent) {
        Aggregation aggregation = new Aggregation(plan.keys(), plan.calls());
        Step step = parent.input(plan.input(), labels -> labels.partial(plan));
        List<Restriction> onKeys = Restriction.through(plan.keys(), restrictions);
        return Flow.of(
                new AggregateSource(aggregation, drain(plan.input(), onKeys, new AggregateSink(aggregation), step)));
    }

    private Flow recursive(LogicalPlan.Recursive plan, Step step) {
        Pipeline<DenseBatch> anchor = gather(plan.anchor(), new BatchSink(), step);
        Loop inner = new Loop(this, plan.table());
        Flow rows = new Lowering(inner).flow(plan.step(), List.of(), step.input(plan.step(), _ -> "Each round"));
        Recursion.Step round = new Recursion.Step(rows, inner.rows, inner.invariants, inner.streams(plan.step()));
        return Flow.of(new Recursion(plan.schema().types(), anchor, round, plan.distinct()));
    }
}

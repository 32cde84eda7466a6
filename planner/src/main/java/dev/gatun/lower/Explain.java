package dev.gatun.lower;

import java.util.HashSet;
import dev.gatun.join.JoinKey;
import java.util.Set;
import dev.gatun.plan.SharedPlan;
import dev.gatun.key.SortKey;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes an optimized plan as an indented tree, with the exchanges that {@link Lowering} puts in. */
public final class Explain {
    private final List<String> lines = new ArrayList<>();

    private final Set<SharedPlan> explained = new HashSet<>();

    private Explain() {}

    public static List<String> of(LogicalPlan plan) {
        Explain explain = new Explain();
        explain.gathered(plan, 0);
        return explain.lines;
    }

    private void gathered(LogicalPlan plan, int depth) {
        if (RowOrder.isSerial(plan)) {
            node(plan, depth);
        } else {
            line(depth, RowOrder.deliveryOf(plan) == Pipeline.Delivery.ORDERED ? "Gather in source order" : "Gather");
            node(plan, depth + 1);
        }
    }

    /** Recurses apart from {@link #describe}, whose compiled frame is too large to repeat down a long chain. */
    private void node(LogicalPlan plan, int depth) {
        int linesBefore = lines.size();
        describe(plan, depth);
        int inputDepth = depth + lines.size() - linesBefore;
        for (LogicalPlan input : plan.inputs()) {
            if (plan instanceof LogicalPlan.Limit || plan instanceof LogicalPlan.Merge) {
                gathered(input, inputDepth);
            } else {
                node(input, inputDepth);
            }
        }
    }

    /** Writes the node's own lines, each one deeper than the last. */
    private void describe(LogicalPlan plan, int depth) {
        List<String> input =
                plan.inputs().isEmpty() ? List.of() : labels(plan.inputs().getFirst());
        switch (plan) {
            case LogicalPlan.Scan scan -> line(depth, "Scan " + scan.table() + ": " + String.join(", ", labels(scan)));
            case LogicalPlan.Join join -> line(depth, join(join, input));
            case LogicalPlan.LimitPerKey limit -> line(depth, "Limit " + limit.count() + " per key");
            case LogicalPlan.Union _ -> line(depth, "Append");
            case LogicalPlan.Shared reader -> {
                line(depth, "Read " + reader.shared().name() + ": " + String.join(", ", labels(reader)));
                if (explained.add(reader.shared())) {
                    node(reader.shared().plan(), depth + 1);
                }
            }
            case LogicalPlan.Rows rows -> line(depth, "Values: " + rows.rows().size() + " rows");
            case LogicalPlan.Filter filter -> line(depth, "Filter " + new ExpressionText(input).of(filter.condition()));
            case LogicalPlan.Project project ->
                line(depth, "Project " + new ExpressionText(input).list(project.expressions()));
            case LogicalPlan.Aggregate aggregate -> {
                List<String> labels = labels(aggregate);
                int keys = aggregate.keys().size();
                String by = keys == 0 ? "" : " by " + String.join(", ", labels.subList(0, keys));
                line(depth, "Final aggregate" + by);
                line(depth + 1, "Gather");
                line(
                        depth + 2,
                        "Partial aggregate" + by + ": " + String.join(", ", labels.subList(keys, labels.size())));
            }
            case LogicalPlan.Sort sort -> {
                line(depth, "Gather Merge per key range");
                line(depth + 1, "Sort by " + order(sort.keys(), input));
            }
            case LogicalPlan.Limit limit -> {
                String count = limit.count() == Long.MAX_VALUE ? "all" : Long.toString(limit.count());
                line(depth, "Limit " + count + (limit.offset() == 0 ? "" : " offset " + limit.offset()));
            }
            case LogicalPlan.Merge merge -> line(depth, "Gather Merge by " + order(merge.keys(), input));
        }
    }

    private static String join(LogicalPlan.Join join, List<String> left) {
        List<String> right = labels(join.right());
        List<String> tests = new ArrayList<>();
        for (JoinKey key : join.keys()) {
            tests.add(new ExpressionText(left).of(key.left()) + " = " + new ExpressionText(right).of(key.right()));
        }
        ExpressionText both = new ExpressionText(Stream.concat(left.stream(), right.stream()).toList());
        join.conditions().forEach(condition -> tests.add(both.of(condition)));
        return join.kind() + " join on " + String.join(" AND ", tests);
    }

    /** What to call each of a plan's columns. */
    private static List<String> labels(LogicalPlan plan) {
        if (plan instanceof LogicalPlan.Leaf || plan instanceof LogicalPlan.Project || plan instanceof LogicalPlan.Join) {
            return plan.schema().names();
        }
        List<String> input = labels(plan.inputs().getFirst());
        return plan instanceof LogicalPlan.Aggregate aggregate ? labels(aggregate, new ExpressionText(input)) : input;
    }

    private static List<String> labels(LogicalPlan.Aggregate aggregate, ExpressionText text) {
        return Stream.concat(
                        aggregate.keys().stream().map(text::of),
                        aggregate.calls().stream().map(text::of))
                .toList();
    }

    private static String order(List<SortKey> keys, List<String> labels) {
        return keys.stream()
                .map(key -> labels.get(key.column())
                        + (key.descending() ? " DESC" : "")
                        + (key.nullsFirst() ? " NULLS FIRST" : ""))
                .collect(Collectors.joining(", "));
    }

    private void line(int depth, String text) {
        lines.add("  ".repeat(depth) + text);
    }
}

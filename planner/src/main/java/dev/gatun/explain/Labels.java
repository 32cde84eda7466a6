package dev.gatun.explain;

import dev.gatun.expression.Expression;
import dev.gatun.join.JoinKey;
import dev.gatun.join.JoinKind;
import dev.gatun.key.SortKey;
import dev.gatun.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Words for plan nodes and their columns. */
public final class Labels {
    private static final int LONGEST_COLUMN = 60;

    private final IdentityHashMap<LogicalPlan, List<String>> known = new IdentityHashMap<>();

    Labels() {}

    public String column(LogicalPlan plan, int column) {
        return columns(plan).get(column);
    }

    public String partial(LogicalPlan.Aggregate aggregate) {
        ExpressionText text = over(aggregate.input());
        List<String> calls = aggregate.calls().stream().map(text::of).toList();
        return "Partial aggregate" + by(aggregate) + (calls.isEmpty() ? "" : ": " + String.join(", ", calls));
    }

    public String sort(LogicalPlan.Sort sort, long limit) {
        return (limit == Long.MAX_VALUE ? "Sort" : "Top " + limit) + " by " + order(sort.keys(), sort);
    }

    public String top(LogicalPlan.Window window, long count) {
        return "Top " + count + window(window);
    }

    public String describe(LogicalPlan plan) {
        return switch (plan) {
            case LogicalPlan.Scan scan -> "Scan " + scan.table() + listed(scan);
            case LogicalPlan.Rows rows -> "Values: " + rows.rows().size() + " rows";
            case LogicalPlan.Shared reader -> "Read " + reader.shared().name() + listed(reader);
            case LogicalPlan.Filter filter -> "Filter " + over(filter.input()).of(filter.condition());
            case LogicalPlan.Project project ->
                "Project " + over(project.input()).list(project.expressions());
            case LogicalPlan.Join join -> join(join);
            case LogicalPlan.Union _ -> "Append";
            case LogicalPlan.Aggregate aggregate -> "Final aggregate" + by(aggregate);
            case LogicalPlan.Sort _ -> "Merge sorted runs";
            case LogicalPlan.Limit limit -> limit(limit.count(), limit.offset());
            case LogicalPlan.LimitPerKey limit ->
                limit(limit.count(), limit.offset()) + " per " + listed(limit, limit.keys())
                        + (limit.order().isEmpty() ? "" : " by " + order(limit.order(), limit));
            case LogicalPlan.Unnest(LogicalPlan input, List<Integer> lists, Expression outer) ->
                "Unnest " + listed(input, lists)
                        + (outer == null ? "" : " (left) on " + over(plan).of(outer));
            case LogicalPlan.Window window -> "Window" + window(window);
            case LogicalPlan.Repeat repeat -> "Repeat " + column(plan, repeat.times()) + " times";
            case LogicalPlan.Recursive recursive ->
                "Recursive " + recursive.table().name() + (recursive.distinct() ? ", without repeats" : "");
            case LogicalPlan.Merge merge -> "Gather Merge by " + order(merge.keys(), merge);
        };
    }

    private String join(LogicalPlan.Join join) {
        List<String> tests = new ArrayList<>();
        for (JoinKey key : join.keys()) {
            String operator = switch (key.nulls()) {
                case DIFFER -> " = ";
                case EQUAL -> " IS NOT DISTINCT FROM ";
                case UNKNOWN -> " IN ";
            };
            tests.add(over(join.left()).of(key.left())
                    + operator
                    + over(join.right()).of(key.right()));
        }
        ExpressionText both = new ExpressionText(concat(columns(join.left()), columns(join.right())));
        join.conditions().forEach(condition -> tests.add(both.of(condition)));
        String kind = join.kind() == JoinKind.INNER && tests.isEmpty()
                ? "cross"
                : join.kind().name().toLowerCase(Locale.ROOT).replace('_', ' ');
        return "Join (" + kind + ")" + (tests.isEmpty() ? "" : " on " + String.join(" AND ", tests));
    }

    private String window(LogicalPlan.Window window) {
        return (window.partition().isEmpty() ? "" : " per " + listed(window, window.partition()))
                + (window.order().isEmpty() ? "" : " by " + order(window.order(), window)) + ": "
                + String.join(", ", calls(window));
    }

    private String listed(LogicalPlan plan, List<Integer> columns) {
        return columns.stream().map(column -> column(plan, column)).collect(Collectors.joining(", "));
    }

    private List<String> calls(LogicalPlan.Window window) {
        return window.calls().stream().map(over(window.input())::of).toList();
    }

    private static String limit(long count, long offset) {
        return "Limit " + (count == Long.MAX_VALUE ? "all" : count) + (offset == 0 ? "" : " offset " + offset);
    }

    private String by(LogicalPlan.Aggregate aggregate) {
        return aggregate.keys().isEmpty()
                ? ""
                : " by " + over(aggregate.input()).list(aggregate.keys());
    }

    private String listed(LogicalPlan plan) {
        return columns(plan).isEmpty() ? "" : ": " + String.join(", ", columns(plan));
    }

    private String order(List<SortKey> keys, LogicalPlan plan) {
        return keys.stream()
                .map(key -> column(plan, key.column())
                        + (key.descending() ? " DESC" : "")
                        + (key.nullsFirst() ? " NULLS FIRST" : ""))
                .collect(Collectors.joining(", "));
    }

    private ExpressionText over(LogicalPlan plan) {
        return new ExpressionText(columns(plan));
    }

    private List<String> columns(LogicalPlan plan) {
        List<String> labels = known.get(plan);
        if (labels == null) {
            // Inputs first and apart from the switch, whose frame is too large to repeat down a long chain.
            for (LogicalPlan input : plan.inputs()) {
                List<String> _ = columns(input);
            }
            labels = name(plan).stream().map(Labels::shorten).toList();
            known.put(plan, labels);
        }
        return labels;
    }

    private List<String> name(LogicalPlan plan) {
        return switch (plan) {
            case LogicalPlan.Shared reader
            when reader.schema().names().stream().anyMatch(name -> name.startsWith("#")) ->
                reader.columns().stream()
                        .map(columns(reader.shared().plan())::get)
                        .toList();
            case LogicalPlan.Leaf _, LogicalPlan.Recursive _ -> plan.schema().names();
            case LogicalPlan.Project project ->
                IntStream.range(0, project.names().size())
                        .mapToObj(column -> name(project, column))
                        .toList();
            case LogicalPlan.Aggregate aggregate -> {
                ExpressionText text = over(aggregate.input());
                yield concat(
                        aggregate.keys().stream().map(text::of).toList(),
                        aggregate.calls().stream().map(text::of).toList());
            }
            case LogicalPlan.Join join ->
                concat(
                        join.kind().givesLeftColumns() ? columns(join.left()) : List.of(),
                        join.kind().givesRightColumns()
                                ? columns(join.right())
                                : join.kind() == JoinKind.MARK ? List.of("mark") : List.of());
            case LogicalPlan.Unnest(LogicalPlan input, List<Integer> lists, Expression _) ->
                concat(
                        concat(
                                columns(input),
                                lists.stream()
                                        .map(list -> "unnest(" + column(input, list) + ")")
                                        .toList()),
                        List.of("ordinality"));
            case LogicalPlan.Window window -> concat(columns(window.input()), calls(window));
            default -> columns(plan.inputs().getFirst());
        };
    }

    private String name(LogicalPlan.Project project, int column) {
        String name = project.names().get(column);
        Expression value = project.expressions().get(column);
        return name.startsWith("#") || value instanceof Expression.Input
                ? over(project.input()).of(value)
                : name;
    }

    /** Labels are built of labels, and would otherwise double at each step. */
    private static String shorten(String label) {
        return label.codePointCount(0, label.length()) <= LONGEST_COLUMN
                ? label
                : label.substring(0, label.offsetByCodePoints(0, LONGEST_COLUMN)) + "...";
    }

    private static List<String> concat(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}

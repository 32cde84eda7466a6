package dev.gatun.rules;

import dev.gatun.expression.Expression;
import dev.gatun.join.JoinKey;
import dev.gatun.join.JoinKind;
import dev.gatun.optimize.scalar.Conditions;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.SharedPlan;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** A plan on one line: each node as {@code name[details](inputs)}, and a column as what it is computed from. */
final class PlanText {
    private final Set<SharedPlan> written = new HashSet<>();

    private PlanText() {}

    /** Leaves out a projection at the top that only picks columns. */
    static String of(LogicalPlan plan) {
        boolean picks = plan instanceof LogicalPlan.Project project
                && project.expressions().stream().allMatch(Expression.Input.class::isInstance);
        return new PlanText().node(picks ? plan.inputs().getFirst() : plan);
    }

    static String of(Value value) {
        return switch (value) {
            case Value.Null _ -> "null";
            case Value.Integral number ->
                number.type() == PrimitiveType.BOOLEAN ? "" + value.equals(Value.TRUE) : "" + number.bits();
            case Value.Floating number -> "" + number.number();
            case Value.Bytes bytes -> "'" + bytes + "'";
        };
    }

    private String node(LogicalPlan plan) {
        List<String> in =
                plan.inputs().isEmpty() ? List.of() : labels(plan.inputs().getFirst());
        String head = switch (plan) {
            case LogicalPlan.Scan scan -> scan.table() + "" + labels(plan);
            case LogicalPlan.Rows rows -> rows.rows().isEmpty() ? "empty" : "values";
            case LogicalPlan.Filter filter -> "filter[" + list(Conditions.conjuncts(filter.condition()), in) + "]";
            case LogicalPlan.Project project -> "project[" + list(project.expressions(), in) + "]";
            case LogicalPlan.Aggregate _ -> "group" + labels(plan);
            case LogicalPlan.Limit limit -> "limit[" + limit.count() + "]";
            case LogicalPlan.Join join -> join.kind() + "" + tests(join);
            case LogicalPlan.Shared reader ->
                "shared"
                        + (written.add(reader.shared())
                                ? "{" + node(reader.shared().plan()) + "}"
                                : "");
            default -> plan.getClass().getSimpleName().toLowerCase(Locale.ROOT);
        };
        return plan.inputs().isEmpty()
                ? head
                : plan.inputs().stream().map(this::node).collect(Collectors.joining(", ", head + "(", ")"));
    }

    private static List<String> tests(LogicalPlan.Join join) {
        List<String> both = new ArrayList<>(labels(join.left()));
        List<String> right = labels(join.right());
        List<String> tests = new ArrayList<>();
        for (JoinKey key : join.keys()) {
            String nulls = key.nulls() == JoinKey.Nulls.DIFFER ? "" : " nulls " + key.nulls();
            tests.add("key " + text(key.left(), both) + " = " + text(key.right(), right) + nulls);
        }
        both.addAll(right);
        join.conditions().forEach(condition -> tests.add(text(condition, both)));
        return tests;
    }

    private static List<String> labels(LogicalPlan plan) {
        if (plan instanceof LogicalPlan.Leaf) {
            return plan.schema().names();
        }
        List<String> in = labels(plan.inputs().getFirst());
        List<String> labels = new ArrayList<>();
        switch (plan) {
            case LogicalPlan.Project project ->
                project.expressions()
                        .forEach(each -> labels.add(
                                each instanceof Expression.Input ? text(each, in) : "{" + text(each, in) + "}"));
            case LogicalPlan.Aggregate aggregate -> {
                aggregate.keys().forEach(key -> labels.add(text(key, in)));
                aggregate
                        .calls()
                        .forEach(call -> labels.add(call.function().name().toLowerCase(Locale.ROOT)
                                + (call.arguments().isEmpty()
                                        ? ""
                                        : "(" + text(call.arguments().getFirst(), in) + ")")));
            }
            case LogicalPlan.Join join -> {
                labels.addAll(join.kind().givesLeftColumns() ? in : List.of());
                labels.addAll(join.kind().givesRightColumns() ? labels(join.right()) : List.of());
                labels.addAll(join.kind() == JoinKind.MARK ? List.of("mark") : List.of());
            }
            case LogicalPlan.Window _ -> {
                labels.addAll(in);
                labels.addAll(
                        plan.schema().names().subList(in.size(), plan.schema().size()));
            }
            default -> labels.addAll(in);
        }
        return labels;
    }

    private static String list(List<Expression> expressions, List<String> columns) {
        return expressions.stream().map(each -> text(each, columns)).collect(Collectors.joining(", "));
    }

    private static String text(Expression expression, List<String> columns) {
        List<String> parts = expression.children().stream()
                .map(child -> text(child, columns))
                .toList();
        return switch (expression) {
            case Expression.Input input -> columns.get(input.column());
            case Expression.Literal literal -> of(literal.value());
            case Expression.Retype _ -> parts.getFirst();
            case Expression.Compare compare ->
                String.join(" " + compare.comparison().symbol() + " ", parts);
            case Expression.InRange range -> parts.getFirst() + " in " + range.low() + ".." + range.high();
            case Expression.InList in ->
                parts.getFirst() + " in "
                        + in.values().stream().map(PlanText::of).toList();
            case Expression.Call call ->
                Character.isLetter(call.function().name().charAt(0))
                        ? call.function().name() + "(" + String.join(", ", parts) + ")"
                        : String.join(" " + call.function().name() + " ", parts);
            default ->
                expression.getClass().getSimpleName().toLowerCase(Locale.ROOT) + "(" + String.join(", ", parts) + ")";
        };
    }
}

package dev.gatun.decorrelate;

import dev.gatun.expression.Expression;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Plans;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;

/** The outer variables that plans read, by number. */
final class FreeVariables {
    private final IdentityHashMap<LogicalPlan, BitSet> known = new IdentityHashMap<>();

    /** The caller must not change the result. */
    BitSet of(LogicalPlan plan) {
        BitSet variables = known.get(plan);
        if (variables == null) {
            variables = new BitSet();
            for (LogicalPlan input : plan.inputs()) {
                variables.or(of(input));
            }
            for (Expression expression : expressions(plan)) {
                add(expression, variables);
            }
            known.put(plan, variables);
        }
        return variables;
    }

    private static List<Expression> expressions(LogicalPlan plan) {
        return switch (plan) {
            case LogicalPlan.Filter filter -> List.of(filter.condition());
            case LogicalPlan.Project project -> project.expressions();
            case LogicalPlan.Aggregate aggregate ->
                Plans.concat(
                        aggregate.keys(),
                        aggregate.calls().stream()
                                .flatMap(call -> call.expressions().stream())
                                .toList());
            case LogicalPlan.Join join ->
                Plans.concat(
                        join.conditions(),
                        join.keys().stream()
                                .flatMap(key -> Stream.of(key.left(), key.right()))
                                .toList());
            case LogicalPlan.Unnest unnest -> Stream.ofNullable(unnest.outer()).toList();
            case LogicalPlan.Window window ->
                window.calls().stream()
                        .flatMap(call -> call.expressions().stream())
                        .toList();
            default -> List.of();
        };
    }

    private static void add(Expression expression, BitSet variables) {
        if (expression instanceof Expression.Input input && input.column() < 0) {
            variables.set(Variables.number(input));
        }
        for (Expression child : expression.children()) {
            add(child, variables);
        }
    }
}

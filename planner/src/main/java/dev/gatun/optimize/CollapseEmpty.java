package dev.gatun.optimize;

import dev.gatun.expression.Expression;
import dev.gatun.join.JoinKind;
import dev.gatun.optimize.scalar.Conditions;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Plans;
import java.util.ArrayList;
import java.util.List;

/** Removes the work on inputs that have no rows, and flattens unions. */
final class CollapseEmpty {
    private CollapseEmpty() {}

    static LogicalPlan apply(LogicalPlan plan) {
        return switch (plan) {
            case LogicalPlan.Aggregate aggregate when aggregate.keys().isEmpty() -> plan;
            case LogicalPlan.Limit limit when limit.count() == 0 -> Trees.empty(plan);
            case LogicalPlan.Unary unary -> isEmpty(unary.input()) ? Trees.empty(plan) : plan;
            case LogicalPlan.Union union -> collapse(union);
            case LogicalPlan.Join join -> collapse(join);
            case LogicalPlan.Recursive recursive -> isEmpty(recursive.anchor()) ? Trees.empty(plan) : plan;
            case LogicalPlan.Leaf _, LogicalPlan.Merge _ -> plan;
        };
    }

    private static LogicalPlan collapse(LogicalPlan.Union union) {
        List<LogicalPlan> inputs = new ArrayList<>();
        for (LogicalPlan input : union.inputs()) {
            if (input instanceof LogicalPlan.Union) {
                inputs.addAll(input.inputs());
            } else if (!isEmpty(input)) {
                inputs.add(input);
            }
        }
        if (inputs.isEmpty()) {
            return Trees.empty(union);
        }
        return inputs.size() == 1 ? inputs.getFirst() : new LogicalPlan.Union(inputs);
    }

    private static LogicalPlan collapse(LogicalPlan.Join join) {
        JoinKind kind = join.kind();
        boolean noLeft = isEmpty(join.left());
        boolean noRight = isEmpty(join.right());
        if (!noLeft && !noRight) {
            return join;
        }
        if (!noLeft && kind.keepsUnmatchedLeft()) {
            return switch (kind) {
                case ANTI -> join.left();
                case MARK -> Trees.padded(join, join.left(), List.of(Conditions.FALSE));
                default -> Trees.padded(join, join.left(), Trees.nulls(join.right()));
            };
        }
        if (!noRight && kind.keepsUnmatchedRight()) {
            List<Expression> columns = Plans.columns(join.right());
            columns.addAll(0, kind.givesLeftColumns() ? Trees.nulls(join.left()) : List.of());
            return new LogicalPlan.Project(join.right(), columns, join.schema().names());
        }
        return Trees.empty(join);
    }

    private static boolean isEmpty(LogicalPlan plan) {
        return plan instanceof LogicalPlan.Rows rows && rows.rows().isEmpty();
    }
}

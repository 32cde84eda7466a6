package dev.gatun.decorrelate;

import dev.gatun.expression.Comparison;
import dev.gatun.expression.Expression;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Plans;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.util.List;
import java.util.Map;

/** @param arguments for each variable of the subquery, the value in the enclosing query that it stands for */
public record Subquery(LogicalPlan plan, Map<Expression.Input, Expression> arguments, Form form) {
    /** What is made of the rows. */
    public sealed interface Form {
        default Type type() {
            return PrimitiveType.BOOLEAN;
        }
    }

    public record Scalar(Type type) implements Form {}

    public record Exists() implements Form {}

    /** All of them, each beside the row of the query around it. */
    record Lateral() implements Form {}

    /**
     * @param operands variables or constants, one for each column
     * @param tests the comparison of each operand with its column
     */
    public record Any(Comparison comparison, List<Expression> operands, List<Expression> tests) implements Form {}

    /** The plan without the work that makes no difference to the result. */
    LogicalPlan essentials() {
        LogicalPlan rows = plan;
        while (true) {
            switch (rows) {
                case LogicalPlan.Sort sort -> rows = sort.input();
                case LogicalPlan.Project project when form instanceof Exists -> rows = project.input();
                case LogicalPlan.Limit limit
                when form instanceof Exists && limit.offset() == 0 && limit.count() > 0 -> rows = limit.input();
                case LogicalPlan.Aggregate groups
                when form instanceof Exists && !groups.keys().isEmpty() -> rows = groups.input();
                case LogicalPlan.Aggregate groups
                when form instanceof Any
                        && !groups.keys().isEmpty()
                        && groups.calls().isEmpty() -> rows = Plans.project(groups.input(), groups.keys());
                default -> {
                    return rows;
                }
            }
        }
    }
}

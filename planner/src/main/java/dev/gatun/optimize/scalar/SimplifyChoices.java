package dev.gatun.optimize.scalar;

import dev.gatun.expression.Expression;
import dev.gatun.function.Constants;
import dev.gatun.type.Value;
import java.util.ArrayList;
import java.util.List;

/** Drops the branches of CASE and COALESCE that no row can take. */
final class SimplifyChoices {
    private SimplifyChoices() {}

    static Expression apply(Expression node) {
        if (node instanceof Expression.Case choice) {
            return simplify(choice);
        }
        return node instanceof Expression.Coalesce coalesce ? simplify(coalesce) : node;
    }

    private static Expression simplify(Expression.Case choice) {
        List<Expression> conditions = new ArrayList<>();
        List<Expression> results = new ArrayList<>();
        Expression otherwise = choice.otherwise();
        for (int branch = 0; branch < choice.conditions().size(); branch++) {
            Expression condition = choice.conditions().get(branch);
            if (condition.equals(Conditions.TRUE)) {
                otherwise = choice.results().get(branch);
                break;
            }
            if (!(condition instanceof Expression.Literal)) {
                conditions.add(condition);
                results.add(choice.results().get(branch));
            }
        }
        return conditions.isEmpty() ? otherwise : new Expression.Case(conditions, results, otherwise);
    }

    private static Expression simplify(Expression.Coalesce coalesce) {
        List<Expression> operands = new ArrayList<>();
        for (Expression operand : coalesce.children()) {
            if (!(operand instanceof Expression.Literal(Value.Null _))) {
                operands.add(operand);
                if (operand instanceof Expression.Literal) {
                    break;
                }
            }
        }
        if (operands.isEmpty()) {
            return Constants.nullOf(coalesce.type());
        }
        return operands.size() == 1 ? operands.getFirst() : new Expression.Coalesce(operands);
    }
}

package dev.gatun.optimize;

import dev.gatun.expression.Expression;
import dev.gatun.optimize.scalar.Conditions;
import dev.gatun.optimize.scalar.Cost;
import dev.gatun.optimize.scalar.NullRejection;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.Plans;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Computes once what a filter and the projection or aggregate over it both need, in a projection just below the first
 * condition that needs it. Within one operator the evaluator does the same by itself.
 */
final class ShareExpressions {
    private ShareExpressions() {}

    static LogicalPlan apply(LogicalPlan plan) {
        if (!(plan instanceof LogicalPlan.Project || plan instanceof LogicalPlan.Aggregate)
                || !(plan.inputs().getFirst() instanceof LogicalPlan.Filter filter)) {
            return plan;
        }
        List<Expression> conditions = Conditions.conjuncts(filter.condition());
        Set<Expression> above = null;
        for (int index = 0; index < conditions.size(); index++) {
            if (Cost.of(conditions.get(index)) >= Cost.CALL) {
                above = above == null ? calls(plan) : above;
                Set<Expression> common = new LinkedHashSet<>();
                addCommon(conditions.get(index), above, common);
                if (!common.isEmpty()) {
                    LogicalPlan guarded = Trees.filter(filter.input(), conditions.subList(0, index));
                    return share(plan, guarded, conditions.subList(index, conditions.size()), common);
                }
            }
        }
        return plan;
    }

    private static Set<Expression> calls(LogicalPlan plan) {
        Set<Expression> calls = new HashSet<>();
        for (Expression expression : Expressions.of(plan)) {
            Expression _ = expression.rewrite(node -> {
                if (node instanceof Expression.Call) {
                    calls.add(node);
                }
                return node;
            });
        }
        return calls;
    }

    /** Looks only at the parts that every row reaches. */
    private static void addCommon(Expression node, Set<Expression> above, Set<Expression> common) {
        if (above.contains(node)) {
            if (!node.isVolatile() && Cost.of(node) >= Cost.CALL) {
                common.add(node);
            }
        } else if (NullRejection.isStrict(node) || node instanceof Expression.IsNull) {
            for (Expression child : node.children()) {
                addCommon(child, above, common);
            }
        } else if (!(node instanceof Expression.Leaf || node instanceof Expression.Tentative)) {
            addCommon(node.children().getFirst(), above, common);
        }
    }

    private static LogicalPlan share(
            LogicalPlan top, LogicalPlan input, List<Expression> conditions, Set<Expression> common) {
        List<Expression> columns = Plans.columns(input);
        List<String> names = new ArrayList<>(input.schema().names());
        Map<Expression, Expression> computed = new HashMap<>();
        for (Expression expression : common) {
            computed.put(expression, new Expression.Input(columns.size(), expression.type()));
            names.add("#" + columns.size());
            columns.add(expression);
        }
        LogicalPlan filtered = Trees.filter(
                new LogicalPlan.Project(input, columns, names),
                Expressions.map(conditions, condition -> reuse(condition, computed)));
        return Expressions.replace(top.withInputs(List.of(filtered)), expression -> reuse(expression, computed));
    }

    private static Expression reuse(Expression node, Map<Expression, Expression> computed) {
        Expression column = computed.get(node);
        if (column != null) {
            return column;
        }
        List<Expression> children = new ArrayList<>();
        for (Expression child : node.children()) {
            children.add(reuse(child, computed));
        }
        return node.withChildren(children);
    }
}

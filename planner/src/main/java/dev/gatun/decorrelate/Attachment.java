package dev.gatun.decorrelate;

import dev.gatun.expression.Expression;
import dev.gatun.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Joins to a plan the subqueries that expressions over it read. On its way to each it collects the <em>guards</em>:
 * the conditions under which AND, OR, CASE and COALESCE would get there.
 */
public final class Attachment {
    /** A result that is right for the rows that pass {@code guards}; if {@code truthOnly}, it may be false for null. */
    private record Known(Expression value, List<Expression> guards, boolean truthOnly) {}

    private final Subqueries subqueries;
    private final OuterSide rows;
    private final List<Expression> guards = new ArrayList<>();
    private final Map<Expression.Input, Known> known = new HashMap<>();

    Attachment(Subqueries subqueries, OuterSide rows) {
        this.subqueries = subqueries;
        this.rows = rows;
    }

    /** The plan with its own columns first, and then those that the expressions given so far need. */
    public LogicalPlan plan() {
        return rows.plan();
    }

    /** The expression over the columns of {@link #plan}. */
    public Expression value(Expression expression) {
        return replace(expression, false);
    }

    /** As {@link #value}, where false and null come to the same. */
    Expression condition(Expression expression) {
        return replace(expression, true);
    }

    private Expression replace(Expression expression, boolean truthOnly) {
        if (!subqueries.readsAny(expression)) {
            return expression;
        }
        int outerGuards = guards.size();
        Expression replaced = switch (expression) {
            case Expression.Input result -> result(result, truthOnly);
            case Expression.And _ -> inTurn(expression, truthOnly, Logic::isNotFalse);
            case Expression.Or _ -> inTurn(expression, truthOnly, Logic::isNotTrue);
            case Expression.Coalesce _ -> inTurn(expression, false, Expression.IsNull::new);
            case Expression.Case choice -> choice(choice, truthOnly);
            default -> {
                List<Expression> children = new ArrayList<>();
                for (Expression child : expression.children()) {
                    children.add(replace(child, false));
                }
                yield expression.withChildren(children);
            }
        };
        guards.subList(outerGuards, guards.size()).clear();
        return replaced;
    }

    private Expression inTurn(Expression parent, boolean truthOnly, UnaryOperator<Expression> goesOn) {
        List<Expression> children = new ArrayList<>();
        for (Expression child : parent.children()) {
            children.add(replace(child, truthOnly));
            guards.add(goesOn.apply(children.getLast()));
        }
        return parent.withChildren(children);
    }

    private Expression choice(Expression.Case choice, boolean truthOnly) {
        List<Expression> conditions = new ArrayList<>();
        List<Expression> results = new ArrayList<>();
        for (int branch = 0; branch < choice.conditions().size(); branch++) {
            Expression condition = replace(choice.conditions().get(branch), true);
            conditions.add(condition);
            guards.add(Logic.isTrue(condition));
            results.add(replace(choice.results().get(branch), truthOnly));
            guards.set(guards.size() - 1, Logic.isNotTrue(condition));
        }
        return new Expression.Case(conditions, results, replace(choice.otherwise(), truthOnly));
    }

    private Expression result(Expression.Input result, boolean truthOnly) {
        Known earlier = known.get(result);
        if (earlier != null
                && (truthOnly || !earlier.truthOnly())
                && earlier.guards()
                        .equals(guards.subList(
                                0, Math.min(guards.size(), earlier.guards().size())))) {
            return earlier.value();
        }
        Subquery subquery = subqueries.get(result);
        Map<Expression.Input, Expression> arguments = new LinkedHashMap<>();
        subquery.arguments().forEach((variable, argument) -> arguments.put(variable, replace(argument, false)));
        // A volatile guard would come out differently here.
        List<Expression> stable =
                guards.stream().takeWhile(guard -> !guard.isVolatile()).toList();
        DependentJoin join = new DependentJoin(
                subqueries.free(), rows, new Subquery(subquery.plan(), arguments, subquery.form()), stable);
        Expression value = join.result(truthOnly);
        known.put(result, new Known(value, join.guards(), truthOnly && subquery.form() instanceof Subquery.Any));
        return value;
    }
}

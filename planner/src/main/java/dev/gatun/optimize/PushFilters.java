package dev.gatun.optimize;

import dev.gatun.expression.Expression;
import dev.gatun.optimize.scalar.Columns;
import dev.gatun.optimize.scalar.Conditions;
import dev.gatun.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Moves each condition as far towards the scans as it can go. A walk carries those on their way, in their order. */
final class PushFilters {
    private PushFilters() {}

    static LogicalPlan apply(LogicalPlan plan) {
        return Trees.topDown(plan, List.of(), PushFilters::step);
    }

    private static Trees.Step<List<Expression>, LogicalPlan> step(LogicalPlan plan, List<Expression> arriving) {
        List<Expression> conditions = Conditions.conjuncts(arriving);
        for (Expression condition : conditions) {
            if (condition instanceof Expression.Literal) {
                return Trees.Step.done(Trees.empty(plan));
            }
        }
        return switch (plan) {
            case LogicalPlan.Filter filter -> absorb(filter, conditions);
            case LogicalPlan.Project project -> past(project, conditions, project.expressions());
            case LogicalPlan.Aggregate aggregate ->
                aggregate.keys().isEmpty() ? stop(plan, conditions) : past(aggregate, conditions, aggregate.keys());
            case LogicalPlan.Join join -> {
                LogicalPlan semi = ToSemiJoin.apply(join, conditions);
                yield semi == null
                        ? new PushIntoJoin(join).step(conditions)
                        : Trees.Step.into(semi, conditions, UnaryOperator.identity());
            }
            case LogicalPlan.Sort _, LogicalPlan.Union _, LogicalPlan.Merge _ -> Trees.Step.through(plan, conditions);
            case LogicalPlan.LimitPerKey limit -> pastKeys(limit, limit.keys(), conditions);
            case LogicalPlan.Window window -> pastKeys(window, window.partition(), conditions);
            case LogicalPlan.Unnest unnest -> pastUnnest(unnest, conditions);
            case LogicalPlan.Limit _, LogicalPlan.Repeat _, LogicalPlan.Recursive _, LogicalPlan.Leaf _ ->
                stop(plan, conditions);
        };
    }

    private static Trees.Step<List<Expression>, LogicalPlan> stop(LogicalPlan plan, List<Expression> conditions) {
        return Trees.Step.<List<Expression>>through(plan, List.of()).then(result -> Trees.filter(result, conditions));
    }

    private static Trees.Step<List<Expression>, LogicalPlan> absorb(LogicalPlan.Filter filter, List<Expression> later) {
        List<Expression> conditions = new ArrayList<>(Conditions.conjuncts(filter.condition()));
        conditions.addAll(later);
        Barrier barrier = new Barrier(false);
        List<Expression> below = new ArrayList<>();
        for (Expression condition : conditions) {
            barrier.offer(condition, condition, below);
        }
        return Trees.Step.into(filter.input(), below, input -> {
            if (input instanceof LogicalPlan.Filter earlier) {
                List<Expression> both = new ArrayList<>(barrier.staying());
                both.addFirst(earlier.condition());
                return Trees.filter(earlier.input(), Conditions.conjuncts(both));
            }
            return barrier.over(input);
        });
    }

    /** @param definitions of the node's first columns */
    private static Trees.Step<List<Expression>, LogicalPlan> past(
            LogicalPlan.Unary node, List<Expression> conditions, List<Expression> definitions) {
        Barrier barrier = new Barrier(false);
        List<Expression> below = new ArrayList<>();
        for (Expression condition : conditions) {
            if (Columns.of(condition).length() <= definitions.size()) {
                barrier.offer(condition, below(node, condition, definitions), below);
            } else {
                barrier.keep(condition);
                Expression implied = below(node, Conditions.implied(condition, 0, definitions.size()), definitions);
                if (implied != null && !implied.canFail()) {
                    below.add(implied);
                }
            }
        }
        return Trees.Step.through(node, below).then(barrier::over);
    }

    private static Trees.Step<List<Expression>, LogicalPlan> pastKeys(
            LogicalPlan node, List<Integer> keys, List<Expression> conditions) {
        Barrier barrier = new Barrier(true);
        List<Expression> below = new ArrayList<>();
        for (Expression condition : conditions) {
            boolean onKeys = Columns.of(condition).stream().allMatch(keys::contains);
            barrier.offer(condition, onKeys && !splitsGroups(condition) ? condition : null, below);
        }
        return Trees.Step.through(node, below).then(barrier::over);
    }

    private static Trees.Step<List<Expression>, LogicalPlan> pastUnnest(
            LogicalPlan.Unnest unnest, List<Expression> conditions) {
        int width = Trees.width(unnest.input());
        Barrier barrier = new Barrier(true);
        List<Expression> below = new ArrayList<>();
        conditions.forEach(each -> barrier.offer(each, Columns.of(each).length() <= width ? each : null, below));
        return Trees.Step.through(unnest, below).then(barrier::over);
    }

    private static @Nullable Expression below(LogicalPlan node, Expression condition, List<Expression> definitions) {
        return node instanceof LogicalPlan.Aggregate && splitsGroups(condition)
                ? null
                : Columns.inline(condition, definitions);
    }

    /** Whether it may tell apart keys that are equal. */
    private static boolean splitsGroups(Expression condition) {
        return !(Conditions.isConstantTest(condition) && condition.children().getFirst() instanceof Expression.Input)
                && condition.anyMatch(part -> part instanceof Expression.Input && !Expressions.equalMeansSame(part));
    }
}

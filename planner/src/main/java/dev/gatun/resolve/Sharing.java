package dev.gatun.resolve;

import dev.gatun.expression.Expression;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.SharedPlan;
import dev.gatun.plan.WorkingTable;
import dev.gatun.syntax.Limits;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Predicate;

/** Makes a plan a tree again: a node that several others read becomes a {@link SharedPlan}, computed once. */
final class Sharing {
    /** The most filters and projections that are run again rather than collected. */
    private static final int CHEAP_STEPS = 4;

    private final IdentityHashMap<LogicalPlan, String> names = new IdentityHashMap<>();
    private final IdentityHashMap<LogicalPlan, Integer> readers = new IdentityHashMap<>();
    private final IdentityHashMap<LogicalPlan, SharedPlan> shared = new IdentityHashMap<>();

    /** Marks a plan that the user has named or reused, and so expects to be computed once. */
    void name(LogicalPlan plan, String name) {
        names.putIfAbsent(plan, name);
    }

    LogicalPlan apply(LogicalPlan plan) {
        readers.clear();
        count(plan);
        return read(plan, 1);
    }

    private void count(LogicalPlan plan) {
        if (readers.merge(plan, 1, Integer::sum) > 1) {
            return;
        }
        if (readers.size() > Limits.PLAN_SIZE) {
            throw Limits.planTooLarge();
        }
        for (LogicalPlan input : plan.inputs()) {
            count(input);
        }
    }

    /** @param depth the level of {@code plan} in the tree of its reader */
    private LogicalPlan read(LogicalPlan plan, int depth) {
        if (depth > Limits.PLAN_DEPTH) {
            throw Limits.planTooDeep(Limits.PLAN_DEPTH);
        }
        SharedPlan result = shared.get(plan);
        if (result == null) {
            boolean once = readers.getOrDefault(plan, 1) == 1;
            if (!once && isCheap(plan, CHEAP_STEPS, false)) {
                return copy(plan);
            }
            List<LogicalPlan> inputs = new ArrayList<>();
            for (LogicalPlan input : plan.inputs()) {
                inputs.add(read(input, once ? depth + 1 : 2));
            }
            if (once) {
                return plan.withInputs(inputs);
            }
            result = new SharedPlan(names.getOrDefault(plan, "input"), plan.withInputs(inputs));
            shared.put(plan, result);
        }
        return LogicalPlan.Shared.of(result);
    }

    /** Whether scanning again beats collecting. A table without statistics is a stream, which can be read only once. */
    private boolean isCheap(LogicalPlan plan, int steps, boolean inNamed) {
        boolean named = inNamed || names.containsKey(plan);
        Predicate<Expression> repeatable = each -> named ? each instanceof Expression.Input : !each.isVolatile();
        return switch (plan) {
            case LogicalPlan.Scan scan ->
                scan.table() instanceof WorkingTable
                        || scan.table().statistics().isPresent();
            case LogicalPlan.Rows rows -> rows.schema().size() == 0;
            case LogicalPlan.Project project
            when steps > 0 && project.expressions().stream().allMatch(repeatable) ->
                isCheap(project.input(), steps - 1, named);
            case LogicalPlan.Filter filter
            when steps > 0 && repeatable.test(filter.condition()) -> isCheap(filter.input(), steps - 1, named);
            default -> false;
        };
    }

    private static LogicalPlan copy(LogicalPlan cheap) {
        return switch (cheap) {
            case LogicalPlan.Unary step -> step.withInput(copy(step.input()));
            case LogicalPlan.Scan scan -> new LogicalPlan.Scan(scan.table(), scan.columns());
            default -> cheap;
        };
    }
}

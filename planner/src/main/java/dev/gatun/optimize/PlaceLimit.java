package dev.gatun.optimize;

import dev.gatun.join.JoinKind;
import dev.gatun.lower.RowOrder;
import dev.gatun.plan.LogicalPlan;
import java.util.List;

/**
 * Moves a limit below projections, so that they compute, and can fail on, only the rows that it keeps, and so that a
 * sort under them learns of it. Copies it into a union's inputs and a left join's left one. A large limit on parallel
 * input stays, since what follows a limit runs on one task.
 */
final class PlaceLimit {
    private static final long FEW_ROWS = 1 << 16;

    private PlaceLimit() {}

    static LogicalPlan apply(LogicalPlan plan) {
        return Trees.topDown(plan, Long.MAX_VALUE, PlaceLimit::step);
    }

    /** @param enough how many of the plan's first rows are all that is read */
    private static Trees.Step<Long, LogicalPlan> step(LogicalPlan plan, Long enough) {
        if (plan instanceof LogicalPlan.Limit limit) {
            return step(limit);
        }
        if (enough > FEW_ROWS) {
            return Trees.Step.through(plan, Long.MAX_VALUE);
        }
        if (plan instanceof LogicalPlan.Project || plan instanceof LogicalPlan.Union) {
            return Trees.Step.through(plan, enough);
        }
        if (plan instanceof LogicalPlan.Join join && keepsEveryLeftRow(join.kind())) {
            return new Trees.Step<>(join.inputs(), List.of(enough, Long.MAX_VALUE), join::withInputs);
        }
        boolean pays = !(plan instanceof LogicalPlan.Rows);
        return Trees.Step.<Long>through(plan, Long.MAX_VALUE)
                .then(result -> pays ? new LogicalPlan.Limit(result, 0, enough) : result);
    }

    private static Trees.Step<Long, LogicalPlan> step(LogicalPlan.Limit limit) {
        LogicalPlan input = limit.input();
        if (input instanceof LogicalPlan.Project project
                && (limit.count() <= FEW_ROWS || isOverSort(project) || RowOrder.isSerial(project))) {
            return Trees.Step.into(limit.withInput(project.input()), Long.MAX_VALUE, project::withInput);
        }
        boolean copies = input instanceof LogicalPlan.Union
                || (input instanceof LogicalPlan.Join join && keepsEveryLeftRow(join.kind()));
        boolean few = limit.count() <= FEW_ROWS && limit.offset() <= FEW_ROWS;
        return Trees.Step.through(limit, copies && few ? limit.offset() + limit.count() : Long.MAX_VALUE);
    }

    private static boolean isOverSort(LogicalPlan plan) {
        LogicalPlan node = plan;
        while (node instanceof LogicalPlan.Project project) {
            node = project.input();
        }
        return node instanceof LogicalPlan.Sort;
    }

    private static boolean keepsEveryLeftRow(JoinKind kind) {
        return kind == JoinKind.LEFT || kind == JoinKind.SINGLE || kind == JoinKind.MARK;
    }
}

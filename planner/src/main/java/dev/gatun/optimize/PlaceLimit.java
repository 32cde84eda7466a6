package dev.gatun.optimize;

import dev.gatun.lower.Lowering;
import dev.gatun.plan.LogicalPlan;
import java.util.List;

/**
 * Moves a limit below projections, so that they compute, and can fail on, only the rows that it keeps, and so that a
 * sort under them learns of it. A large limit on parallel input stays, since what follows a limit runs on one task.
 */
final class PlaceLimit {
    private static final long FEW_ROWS = 1 << 16;

    private PlaceLimit() {}

    static LogicalPlan apply(LogicalPlan plan) {
        if (!(plan instanceof LogicalPlan.Limit limit)) {
            return plan;
        }
        if (limit.count() == 0) {
            return new LogicalPlan.Rows(plan.schema(), List.of());
        }
        if (limit.input() instanceof LogicalPlan.Project project
                && (limit.count() <= FEW_ROWS
                        || project.input() instanceof LogicalPlan.Sort
                        || Lowering.isSerial(project))) {
            return project.withInput(apply(limit.withInput(project.input())));
        }
        return plan;
    }
}

package dev.gatun.prepare;

import dev.gatun.plan.LogicalPlan;
import dev.gatun.plan.SharedPlan;
import dev.gatun.scan.TableSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Puts other tables, of the same schemas, under the scans of a plan. */
public final class Scans {
    private final UnaryOperator<TableSource> replacement;
    private final Map<SharedPlan, SharedPlan> shared = new HashMap<>();

    private Scans(UnaryOperator<TableSource> replacement) {
        this.replacement = replacement;
    }

    public static LogicalPlan replace(LogicalPlan plan, UnaryOperator<TableSource> replacement) {
        return new Scans(replacement).rewrite(plan);
    }

    private LogicalPlan rewrite(LogicalPlan plan) {
        if (plan instanceof LogicalPlan.Scan scan) {
            return new LogicalPlan.Scan(replacement.apply(scan.table()), scan.columns());
        }
        if (plan instanceof LogicalPlan.Shared(SharedPlan old, List<Integer> columns)) {
            SharedPlan rewritten = shared.get(old);
            if (rewritten == null) {
                rewritten = new SharedPlan(old.name(), rewrite(old.plan()));
                shared.put(old, rewritten);
            }
            return new LogicalPlan.Shared(rewritten, columns);
        }
        List<LogicalPlan> inputs = new ArrayList<>();
        for (LogicalPlan input : plan.inputs()) {
            inputs.add(rewrite(input));
        }
        return plan.withInputs(inputs);
    }
}

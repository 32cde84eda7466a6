package dev.gatun.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.column.DenseBatch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Values;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.lower.Lowering;
import dev.gatun.memory.MemoryPool;
import dev.gatun.optimize.Optimizer;
import dev.gatun.optimize.Rule;
import dev.gatun.pipeline.BatchSink;
import dev.gatun.pipeline.Resources;
import dev.gatun.pipeline.Results;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.schedule.WorkerPool;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Runs a plan just as it is. */
final class Runner implements AutoCloseable {
    private final Resources resources = new Resources(new WorkerPool(1), new MemoryPool(1L << 30), 64);

    /** Checks that the rules change neither types nor rows. False if the plan as written fails, and so says nothing. */
    boolean assertSameRows(LogicalPlan plan, Set<Rule> rules, String description) {
        List<String> expected;
        try {
            expected = rows(plan);
        } catch (GatunException failure) {
            assertThat(failure.code()).as("%s: %s", description, failure).isNotEqualTo(ErrorCode.INTERNAL);
            return false;
        }
        try {
            LogicalPlan optimized = Optimizer.optimize(plan, rules);
            assertThat(optimized.schema()).as(description).isEqualTo(plan.schema());
            assertThat(rows(optimized))
                    .as(() -> description + "\n" + PlanText.of(optimized))
                    .isEqualTo(expected);
        } catch (RuntimeException failure) {
            if (failure instanceof GatunException error && failsInJoinInput(plan, error.getMessage())) {
                return false;
            }
            throw new AssertionError(description, failure);
        }
        return true;
    }

    /** A join skips one input if the other is empty, which hides an error that the plan as written does have. */
    private boolean failsInJoinInput(LogicalPlan plan, String message) {
        List<LogicalPlan> inputs = plan instanceof LogicalPlan.Shared reader
                ? List.of(reader.shared().plan())
                : plan.inputs();
        return inputs.stream()
                .anyMatch(input -> (plan instanceof LogicalPlan.Join && fails(input, message))
                        || failsInJoinInput(input, message));
    }

    private boolean fails(LogicalPlan plan, String message) {
        try {
            rows(plan);
            return false;
        } catch (GatunException failure) {
            return failure.getMessage().equals(message);
        }
    }

    /** The rows as text, sorted. */
    private List<String> rows(LogicalPlan plan) {
        List<String> rows = new ArrayList<>();
        try (Results<DenseBatch> results = Results.start(resources, Lowering.lower(plan, new BatchSink()), null)) {
            for (DenseBatch batch = results.next(); batch != null; batch = results.next()) {
                for (int row = 0; row < batch.size(); row++) {
                    List<String> cells = new ArrayList<>();
                    for (FlatColumn column : batch.columns()) {
                        cells.add(PlanText.of(Values.read(column, row)));
                    }
                    rows.add(String.join(" ", cells));
                }
                batch.release();
            }
        }
        Collections.sort(rows);
        return rows;
    }

    @Override
    public void close() {
        resources.workers().close();
        resources.memory().close();
    }
}

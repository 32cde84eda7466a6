package dev.gatun.explain;

import dev.gatun.plan.LogicalPlan;
import dev.gatun.profile.Meter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One line of EXPLAIN, which lowering adds as it goes. */
public final class Step {
    /** For a query that is not explained: records and measures nothing. */
    public static final Step NONE = new Step(null, _ -> "", Meter.OFF);

    /** The node whose rows pass through this step, if they are any node's. */
    final @Nullable LogicalPlan plan;

    final Function<Labels, String> label;
    final List<Step> inputs = new ArrayList<>();
    private final Meter meter;

    private Step(@Nullable LogicalPlan plan, Function<Labels, String> label, Meter meter) {
        this.plan = plan;
        this.label = label;
        this.meter = meter;
    }

    /** Holds the first step. */
    public static Step root() {
        return new Step(null, _ -> "", Meter.OFF);
    }

    /** Holds steps until another one adopts them. */
    public Step aside() {
        return equals(NONE) ? NONE : root();
    }

    public void adopt(Step aside) {
        if (!equals(NONE)) {
            inputs.addAll(aside.inputs);
        }
    }

    public Meter meter() {
        return meter;
    }

    /** Adds the step that gives the rows of {@code node}. */
    public Step input(LogicalPlan node) {
        return input(node, labels -> labels.describe(node));
    }

    /** Adds a step that takes or gives the rows of {@code node}. */
    public Step input(@Nullable LogicalPlan node, Function<Labels, String> text) {
        if (equals(NONE)) {
            return NONE;
        }
        inputs.add(new Step(node, text, new Meter()));
        return inputs.getLast();
    }
}

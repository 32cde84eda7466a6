package dev.gatun.plan;

import dev.gatun.pipeline.Source;
import dev.gatun.scan.TableSource;
import dev.gatun.type.Schema;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Predicate;

/**
 * What the step of a {@link LogicalPlan.Recursive} scans: the rows of the round before. It has no statistics, so joins
 * treat it as a stream and build their other side, which need happen only once. Equal only to itself.
 */
public final class WorkingTable implements TableSource {
    private final String name;
    private final Schema schema;

    /** @param name for EXPLAIN */
    public WorkingTable(String name, Schema schema) {
        this.name = name;
        this.schema = schema;
    }

    public String name() {
        return name;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public Source scan(List<Integer> columns) {
        throw new IllegalStateException(this + " can be read only by its recursion");
    }

    /** A test for whether a plan scans this table, itself or through shared plans. It visits each node once. */
    public Predicate<LogicalPlan> readers() {
        IdentityHashMap<LogicalPlan, Boolean> known = new IdentityHashMap<>();
        return plan -> isReadBy(plan, known);
    }

    private boolean isReadBy(LogicalPlan plan, IdentityHashMap<LogicalPlan, Boolean> known) {
        Boolean reads = known.get(plan);
        if (reads == null) {
            reads = plan instanceof LogicalPlan.Scan scan && scan.table().equals(this);
            for (LogicalPlan input : plan instanceof LogicalPlan.Shared reader
                    ? List.of(reader.shared().plan())
                    : plan.inputs()) {
                reads |= isReadBy(input, known);
            }
            known.put(plan, reads);
        }
        return reads;
    }

    @Override
    public String toString() {
        return "the last round of " + name;
    }
}

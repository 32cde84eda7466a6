package dev.gatun.plan;

import dev.gatun.type.Schema;

/** A plan that several parts of a query read, such as a WITH query. Equal only to itself. */
public final class SharedPlan {
    private final String name;
    private final LogicalPlan plan;
    private final Schema schema;

    /** @param name for EXPLAIN */
    public SharedPlan(String name, LogicalPlan plan) {
        this.name = name;
        this.plan = plan;
        this.schema = plan.schema();
    }

    public String name() {
        return name;
    }

    public LogicalPlan plan() {
        return plan;
    }

    public Schema schema() {
        return schema;
    }
}

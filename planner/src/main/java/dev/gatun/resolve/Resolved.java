package dev.gatun.resolve;

import dev.gatun.plan.LogicalPlan;
import dev.gatun.type.Schema;
import org.jspecify.annotations.Nullable;

/** A plan, and what its columns are called. Renaming changes only the scope, so the plan's own names may be stale. */
record Resolved(LogicalPlan plan, Scope scope) {
    static Resolved of(@Nullable String table, LogicalPlan plan) {
        Schema schema = plan.schema();
        return new Resolved(plan, Scope.of(table, schema.names(), schema.types()));
    }

    /** A plan with the same columns, under the same names. */
    Resolved with(LogicalPlan sameColumns) {
        return new Resolved(sameColumns, scope);
    }

    Resolved as(String table) {
        return new Resolved(plan, Scope.of(table, Names.unique(scope.names()), scope.types()));
    }
}

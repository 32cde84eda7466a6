package dev.gatun.scope;

import dev.gatun.plan.LogicalPlan;
import dev.gatun.syntax.Position;
import dev.gatun.type.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A plan, and what its columns are called. Renaming changes only the scope, so the plan's own names may be stale. */
public record Resolved(LogicalPlan plan, Scope scope) {
    public static Resolved of(@Nullable String table, LogicalPlan plan) {
        Schema schema = plan.schema();
        return new Resolved(plan, Scope.of(table, schema.names(), schema.types()));
    }

    /** A plan with the same columns, under the same names. */
    public Resolved with(LogicalPlan sameColumns) {
        return new Resolved(sameColumns, scope);
    }

    public Resolved as(String table) {
        Resolved visible = visible();
        return new Resolved(visible.plan, Scope.of(table, Names.unique(visible.scope.names()), visible.scope.types()));
    }

    /** Without the columns that USING has hidden. */
    public Resolved visible() {
        if (scope.columns().stream().noneMatch(Scope.Column::hidden)) {
            return this;
        }
        List<Integer> kept = scope.indexesOf(null);
        Scope visible = new Scope(kept.stream().map(scope.columns()::get).toList());
        return new Resolved(
                new LogicalPlan.Project(plan, kept.stream().map(scope::input).toList(), visible.names()), visible);
    }

    /** The {@link #visible} columns, for an operation that reads them all. */
    public Resolved readable(@Nullable Position position) {
        Resolved visible = visible();
        visible.scope.columns().forEach(column -> column.checkReadable(position));
        return visible;
    }
}

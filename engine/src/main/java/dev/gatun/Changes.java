package dev.gatun;

import dev.gatun.optimize.Optimizer;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.syntax.Statement;
import dev.gatun.table.MemoryTable;
import dev.gatun.table.NumberedRows;
import dev.gatun.table.Rewrite;
import dev.gatun.table.TableVersion;
import dev.gatun.type.Value;
import java.util.List;

/** DELETE and UPDATE, each as a query of the rows that it changes. */
record Changes(Engine engine) {
    /** Returns the number of rows. */
    long run(Statement.Change change, List<Value> parameters) {
        try (Lease names = engine.lease()) {
            MemoryTable table = engine.loads().target(change.table(), change.position(), names);
            names.settle();
            // In this order: the snapshot must have all earlier rewrites, and end before this one does.
            try (Rewrite rewrite = new Rewrite(table);
                    Lease catalog = engine.lease()) {
                TableVersion base = catalog.versionOf(table);
                LogicalPlan plan = Optimizer.optimize(engine.resolve(
                        catalog,
                        resolver ->
                                resolver.resolveChange(change, table.columns(), new NumberedRows(base), parameters)));
                return rewrite.run(base, sink -> Engine.lower(plan, catalog, sink), engine::drain);
            }
        }
    }
}

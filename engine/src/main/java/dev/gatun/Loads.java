package dev.gatun;

import dev.gatun.optimize.Optimizer;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.resolve.Resolver;
import dev.gatun.syntax.ColumnDefinition;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.Statement;
import dev.gatun.table.MemoryTable;
import dev.gatun.type.Value;
import java.util.List;

/** The statements that make in-memory tables and add rows to them. Those that store rows return their number. */
record Loads(Engine engine) {
    void create(Statement.CreateTable create) {
        try (Tables.Lease catalog = engine.tables().lease()) {
            engine.resolver(catalog).checkDefaults(create.columns());
        }
        MemoryTable table = new MemoryTable(create.name(), create.columns(), engine.memory());
        engine.tables().createTable(create.name(), table, create.whenTaken(), create.position());
    }

    long create(Statement.CreateTableAs create, List<Value> parameters) {
        Tables tables = engine.tables();
        // Asked before the work too, to spare it.
        if (!tables.mayCreate(create.name(), false, create.whenTaken(), create.position())) {
            return 0;
        }
        MemoryTable table = toTable(create.name(), new Relation.Bound(create.query(), parameters));
        long rows = table.statistics().orElseThrow().rows();
        return tables.createTable(create.name(), table, create.whenTaken(), create.position()) ? rows : 0;
    }

    long insert(Statement.Insert insert, List<Value> parameters) {
        try (Tables.Lease catalog = engine.tables().lease()) {
            Resolver resolver = engine.resolver(catalog);
            if (catalog.find(insert.table()).isEmpty()) {
                // Fails, with the nearest name.
                resolver.resolve(new Relation.Table(insert.table(), insert.position()), List.of());
            }
            MemoryTable table = catalog.target(insert.table(), insert.position());
            return append(table, resolver.resolveInsert(insert, table.columns(), parameters), catalog);
        }
    }

    /** A table of the query's rows, which the caller must release. */
    MemoryTable toTable(String name, Relation query) {
        try (Tables.Lease catalog = engine.tables().lease()) {
            LogicalPlan plan = engine.resolver(catalog).resolve(query, List.of());
            List<ColumnDefinition> columns = plan.schema().fields().stream()
                    .map(field -> new ColumnDefinition(field.name(), field.type(), false, null))
                    .toList();
            MemoryTable table = new MemoryTable(name, columns, engine.memory());
            // Until rows are added, which is the last step, the table holds nothing that a failure could leak.
            append(table, plan, catalog);
            return table;
        }
    }

    private long append(MemoryTable table, LogicalPlan rows, Tables.Lease catalog) {
        return table.append(Engine.lower(Optimizer.optimize(rows), catalog, table.sink()), engine::drain);
    }
}

package dev.gatun;

import dev.gatun.optimize.Optimizer;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.syntax.ColumnDefinition;
import dev.gatun.syntax.FileSpec;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.Statement;
import dev.gatun.table.MemoryTable;
import dev.gatun.type.NestedType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The statements that make in-memory tables and add rows to them. Those that store rows return their number. */
record Loads(Engine engine) {
    void create(Statement.CreateTable create) {
        try (Tables.Lease catalog = engine.lease()) {
            engine.resolver(catalog).checkDefaults(create.columns());
        }
        MemoryTable table = new MemoryTable(create.name(), create.columns(), create.keys(), engine.memory());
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
        try (Tables.Lease catalog = engine.lease()) {
            MemoryTable table = target(insert.table(), insert.position(), catalog);
            return insert(insert, table, parameters, catalog);
        }
    }

    /** Text is read straight as the table's types, so that nothing is lost to a type inferred on the way. */
    long copy(Statement.CopyFrom copy) {
        try (Tables.Lease catalog = engine.lease()) {
            MemoryTable table = target(copy.table(), copy.position(), catalog);
            Map<String, Type> types = new LinkedHashMap<>();
            copy.columns()
                    .forEach(name -> table.columns().stream()
                            .filter(column -> column.name().equalsIgnoreCase(name.name()))
                            .forEach(column -> types.put(column.name(), column.type())));
            if (copy.columns().isEmpty()) {
                table.columns().forEach(column -> types.put(column.name(), column.type()));
            }
            String format = catalog.formatOf(copy.files());
            Map<String, Object> options = new LinkedHashMap<>(copy.files().options());
            if (format.equals("csv") && !options.containsKey("columns")) {
                // The insert casts a nested value's text.
                options.putIfAbsent(
                        "types",
                        types.values().stream()
                                .map(type -> type instanceof NestedType ? PrimitiveType.VARCHAR : type)
                                .toList());
            } else if (format.equals("json")) {
                options.putIfAbsent("columns", types);
            }
            Relation files = new Relation.File(new FileSpec(copy.files().locations(), format, options), "files", null);
            return insert(
                    new Statement.Insert(copy.table(), copy.columns(), false, files, copy.position()),
                    table,
                    List.of(),
                    catalog);
        }
    }

    private MemoryTable target(String name, Position position, Tables.Lease catalog) {
        if (catalog.find(name).isEmpty()) {
            // Fails, with the nearest name.
            engine.resolve(new Relation.Table(name, position), catalog);
        }
        return catalog.target(name, position);
    }

    private long insert(Statement.Insert insert, MemoryTable table, List<Value> parameters, Tables.Lease catalog) {
        LogicalPlan rows =
                engine.resolve(catalog, resolver -> resolver.resolveInsert(insert, table.columns(), parameters));
        return append(table, rows, catalog);
    }

    /** A table of the query's rows, which the caller must release. */
    MemoryTable toTable(String name, Relation query) {
        try (Tables.Lease catalog = engine.lease()) {
            LogicalPlan plan = engine.resolve(query, catalog);
            List<ColumnDefinition> columns = plan.schema().fields().stream()
                    .map(field -> new ColumnDefinition(field.name(), field.type(), false, null))
                    .toList();
            MemoryTable table = new MemoryTable(name, columns, List.of(), engine.memory());
            // Until rows are added, which is the last step, the table holds nothing that a failure could leak.
            append(table, plan, catalog);
            return table;
        }
    }

    private long append(MemoryTable table, LogicalPlan rows, Tables.Lease catalog) {
        return table.append(
                Engine.lower(Optimizer.optimize(rows), catalog, table.sink()),
                engine::drain,
                new KeyCheck(engine, table));
    }
}

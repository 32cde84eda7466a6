package dev.gatun;

import dev.gatun.error.ErrorCode;
import dev.gatun.optimize.Optimizer;
import dev.gatun.plan.LogicalPlan;
import dev.gatun.syntax.ColumnDefinition;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.FileSpec;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.Statement;
import dev.gatun.table.Load;
import dev.gatun.table.MemoryTable;
import dev.gatun.type.NestedType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The statements that make in-memory tables and add rows to them. Those that store rows return their number. */
record Loads(Engine engine) {
    void create(Statement.CreateTable create, String definition) {
        Tables.Entry entry = Tables.Entry.of(create.name(), emptyTable(create), definition);
        try {
            engine.tables().create(List.of(entry), create.whenTaken(), create.position());
        } finally {
            entry.data().release();
        }
    }

    /** The caller must release it. */
    MemoryTable emptyTable(Statement.CreateTable create) {
        try (Lease catalog = engine.lease()) {
            engine.resolver(catalog).checkDefaults(create.columns());
        }
        return new MemoryTable(create.name(), create.columns(), create.keys(), engine.storage());
    }

    long create(Statement.CreateTableAs create, List<Value> parameters) {
        Tables tables = engine.tables();
        // Asked before the work too, to spare it.
        if (!tables.mayCreate(create.name(), false, create.whenTaken(), create.position())) {
            return 0;
        }
        MemoryTable table = toTable(create.name(), new Relation.Bound(create.query(), parameters));
        try {
            long rows = table.statistics().orElseThrow().rows();
            List<Tables.Entry> entry = List.of(Tables.Entry.of(create.name(), table, null));
            return tables.create(entry, create.whenTaken(), create.position()) ? rows : 0;
        } finally {
            table.release();
        }
    }

    long insert(Statement.Insert insert, List<Value> parameters) {
        try (Lease catalog = engine.lease()) {
            MemoryTable table = target(insert.table(), insert.position(), catalog);
            return insert(insert, table, parameters, catalog);
        }
    }

    /** Into a table that has yet to get its name. */
    void insert(Statement.Insert insert, MemoryTable table) {
        try (Lease catalog = engine.lease()) {
            insert(insert, table, List.of(), catalog);
        }
    }

    /** Text is read straight as the table's types, so that nothing is lost to a type inferred on the way. */
    long copy(Statement.CopyFrom copy) {
        try (Lease catalog = engine.lease()) {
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

    /** The table that a change names, held by {@code catalog}. */
    MemoryTable target(String name, @Nullable Position position, Lease catalog) {
        if (catalog.find(name).isEmpty()) {
            // Fails, with the nearest name.
            engine.resolve(new Relation.Table(name, position), catalog);
        }
        if (catalog.find(name).orElse(null) instanceof Relation.Source(MemoryTable table)) {
            return table;
        }
        throw Errors.at(
                position,
                ErrorCode.INVALID_ARGUMENT,
                "cannot change the rows of \"" + name + "\"",
                "Only a table made by CREATE TABLE can change.");
    }

    private long insert(Statement.Insert insert, MemoryTable table, List<Value> parameters, Lease catalog) {
        LogicalPlan rows =
                engine.resolve(catalog, resolver -> resolver.resolveInsert(insert, table.columns(), parameters));
        return append(table, rows, catalog);
    }

    /** A table of the query's rows, which the caller must release. */
    MemoryTable toTable(String name, Relation query) {
        try (Lease catalog = engine.lease()) {
            LogicalPlan plan = engine.resolve(query, catalog);
            List<ColumnDefinition> columns = plan.schema().fields().stream()
                    .map(field -> new ColumnDefinition(field.name(), field.type(), false, null))
                    .toList();
            MemoryTable table = new MemoryTable(name, columns, List.of(), engine.storage());
            // Until rows are added, which is the last step, the table holds nothing that a failure could leak.
            append(table, plan, catalog);
            return table;
        }
    }

    long append(MemoryTable table, LogicalPlan rows, Lease catalog) {
        try (Load load = new Load(table)) {
            load.add(Engine.lower(Optimizer.optimize(rows), catalog, load.sink()), engine::drain);
            return load.commit();
        }
    }
}

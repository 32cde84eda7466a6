package dev.gatun;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.resolve.Resolver;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Statement;
import dev.gatun.table.Index;
import dev.gatun.table.Indexes;
import dev.gatun.table.MemoryTable;
import java.util.function.BiConsumer;

/** CREATE INDEX and DROP INDEX. An index belongs to its table, and its name to the engine. */
record IndexStatements(Engine engine) {
    void create(Statement.CreateIndex create) {
        try (Lease catalog = engine.lease()) {
            MemoryTable table = engine.loads().target(create.table(), create.position(), catalog);
            catalog.settle();
            create(create, table);
        }
    }

    /** @param table held by the caller */
    void create(Statement.CreateIndex create, MemoryTable table) {
        if (!isFree(create)) {
            return;
        }
        Index index = new Index(
                create.name(), table, Resolver.columnsNamed(create.columns(), create.table(), table.columns()));
        index.update(engine::drain);
        boolean added = false;
        try {
            // Asked again, now that no other index can get the name meanwhile.
            synchronized (engine.tables()) {
                added = isFree(create);
                if (added) {
                    table.indexes().add(index);
                }
            }
        } finally {
            if (!added) {
                index.close();
            }
        }
    }

    void drop(Statement.DropIndex drop) {
        if (!withIndex(drop.name(), Indexes::drop) && !drop.ifExists()) {
            throw Errors.at(drop.position(), ErrorCode.NOT_FOUND, "index \"" + drop.name() + "\" not found");
        }
    }

    private boolean isFree(Statement.CreateIndex create) {
        boolean taken = withIndex(create.name(), (_, _) -> {});
        if (taken && !create.ifNotExists()) {
            throw new GatunException(ErrorCode.ALREADY_EXISTS, "index \"" + create.name() + "\" already exists");
        }
        return !taken;
    }

    /** Returns whether there is one of that name. */
    private boolean withIndex(String name, BiConsumer<Indexes, Index> action) {
        try (Lease catalog = engine.lease()) {
            for (Tables.Entry entry : catalog.entries()) {
                if (entry.data() instanceof MemoryTable table) {
                    for (Index index : table.indexes().created()) {
                        if (index.name().equalsIgnoreCase(name)) {
                            action.accept(table.indexes(), index);
                            return true;
                        }
                    }
                }
            }
            return false;
        }
    }
}

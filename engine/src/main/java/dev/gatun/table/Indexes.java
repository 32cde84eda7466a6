package dev.gatun.table;

import dev.gatun.error.GatunException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;

/** A table's indexes, which follow its changes in the background. Thread-safe. */
public final class Indexes {
    private final MemoryTable table;
    private final List<Index> ofKeys;
    private final List<Index> all;
    private final AtomicBoolean scheduled = new AtomicBoolean();

    Indexes(MemoryTable table) {
        this.table = table;
        this.ofKeys = table.keys().stream()
                .map(key -> new Index(
                        key.toString(),
                        table,
                        key.columns().stream()
                                .map(table.schema().names()::indexOf)
                                .toList()))
                .toList();
        this.all = new CopyOnWriteArrayList<>(ofKeys);
    }

    /** Those that CREATE INDEX made. Each key has one too. */
    public List<Index> created() {
        return all.stream().filter(index -> !ofKeys.contains(index)).toList();
    }

    List<Index> all() {
        return Collections.unmodifiableList(all);
    }

    /** Takes over {@code index}. The caller holds the table. */
    public void add(Index index) {
        all.add(index);
        follow();
    }

    public void drop(Index index) {
        all.remove(index);
        index.close();
    }

    /** Called after each change. */
    void follow() {
        if (!all.isEmpty() && !scheduled.get() && !scheduled.getAndSet(true)) {
            table.storage().compactor().soon(table, this::update);
        }
    }

    private void update() {
        scheduled.set(false);
        for (Index index : all) {
            try {
                index.update(table.storage().compactor().runner());
            } catch (GatunException _) {
                // Memory is short, or the engine has closed. Scans read what the index lacks.
            }
        }
    }
}

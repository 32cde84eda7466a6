package dev.gatun;

import dev.gatun.arrow.ArrowTable;
import dev.gatun.arrow.IpcFiles;
import dev.gatun.catalog.Catalog;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.RefCounted;
import dev.gatun.memory.Retained;
import dev.gatun.scan.TableSource;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.Statement;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** An engine's named tables and views. Thread-safe. */
final class Tables implements Holdings.Item {
    /** @param data is held by this map, and by each query that has named the table */
    private record Entry(String name, Relation relation, boolean view, Retained data) {}

    private final IpcFiles files;
    private final Map<String, Entry> entries = new HashMap<>();
    private boolean closed;

    Tables(MemoryPool pool) {
        this.files = new IpcFiles(pool);
    }

    /** Takes over {@code table}. */
    void putTable(String name, ArrowTable table) {
        put(new Entry(name, new Relation.Source(table), false, new RefCounted() {
            @Override
            protected void free() {
                table.close();
            }
        }));
    }

    void putFile(String name, Relation.File file) {
        put(new Entry(name, file, false, Retained.NOTHING));
    }

    void putView(String name, Relation query) {
        put(new Entry(name, query, true, Retained.NOTHING));
    }

    synchronized void createView(Statement.CreateView view) {
        if (entries.containsKey(key(view.name()))) {
            switch (view.whenTaken()) {
                case KEEP -> {
                    return;
                }
                case REPLACE -> checkIsView(view.name(), view.position());
                case FAIL ->
                    throw Errors.at(
                            view.position(), ErrorCode.ALREADY_EXISTS, "\"" + view.name() + "\" already exists");
            }
        }
        putView(view.name(), view.query());
    }

    synchronized void dropView(Statement.DropView drop) {
        checkIsView(drop.name(), drop.position());
        if (!remove(drop.name()) && !drop.ifExists()) {
            throw Errors.at(drop.position(), ErrorCode.NOT_FOUND, "view \"" + drop.name() + "\" not found");
        }
    }

    synchronized boolean remove(String name) {
        Entry entry = entries.remove(key(name));
        if (entry != null) {
            entry.data().release();
        }
        return entry != null;
    }

    Lease lease() {
        return new Lease();
    }

    @Override
    public synchronized void abandon() {
        closed = true;
        List.copyOf(entries.keySet()).forEach(this::remove);
        files.close();
    }

    private synchronized void put(Entry entry) {
        if (closed) {
            entry.data().release();
        }
        checkOpen();
        remove(entry.name());
        entries.put(key(entry.name()), entry);
    }

    private void checkOpen() {
        if (closed) {
            throw new GatunException(ErrorCode.CLOSED, Holdings.CLOSED);
        }
    }

    private void checkIsView(String name, Position position) {
        Entry entry = entries.get(key(name));
        if (entry != null && !entry.view()) {
            throw Errors.at(position, ErrorCode.INVALID_ARGUMENT, "\"" + name + "\" is a table, not a view");
        }
    }

    private static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    static Path path(String text) {
        try {
            return Path.of(text);
        } catch (InvalidPathException failure) {
            throw new GatunException(ErrorCode.INVALID_ARGUMENT, "not a valid path: " + failure.getMessage(), failure);
        }
    }

    /** One query's catalog. What it has found stays the same, and alive, until it is closed. */
    final class Lease implements Catalog, AutoCloseable {
        private final Map<String, Entry> found = new HashMap<>();

        @Override
        public Optional<Relation> find(String name) {
            synchronized (Tables.this) {
                checkOpen();
                Entry entry = entries.get(key(name));
                if (entry != null && found.putIfAbsent(key(name), entry) == null) {
                    entry.data().retain();
                }
                return Optional.ofNullable(found.get(key(name))).map(Entry::relation);
            }
        }

        @Override
        public Collection<String> names() {
            synchronized (Tables.this) {
                return entries.values().stream().map(Entry::name).toList();
            }
        }

        @Override
        public TableSource file(String path) {
            if (path.contains("*") && Files.notExists(path(path))) {
                throw new GatunException(ErrorCode.UNSUPPORTED, path + ": patterns of file names are not supported");
            }
            return files.open(path(path));
        }

        @Override
        public void close() {
            synchronized (Tables.this) {
                found.values().forEach(entry -> entry.data().release());
                found.clear();
            }
        }
    }
}

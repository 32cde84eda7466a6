package dev.gatun;

import dev.gatun.arrow.ArrowTable;
import dev.gatun.catalog.Catalog;
import dev.gatun.dataset.Datasets;
import dev.gatun.dataset.Locations;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.file.Closing;
import dev.gatun.file.Formats;
import dev.gatun.memory.RefCounted;
import dev.gatun.memory.Retained;
import dev.gatun.scan.TableSource;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.FileSpec;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.Statement;
import dev.gatun.table.MemoryTable;
import dev.gatun.table.TableVersion;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** An engine's named tables and views. Thread-safe. */
final class Tables implements Holdings.Item {
    /** @param data is held by this map, and by each query that has named the table */
    private record Entry(String name, Relation relation, boolean view, Retained data) {}

    private final Datasets files;
    private final Map<String, Entry> entries = new HashMap<>();
    private final Set<MemoryTable> unnamed = new HashSet<>();
    private boolean closed;

    Tables(Datasets files) {
        this.files = files;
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

    /** Takes over {@code table}, and says whether it got the name. */
    synchronized boolean createTable(String name, MemoryTable table, Statement.WhenTaken whenTaken, Position position) {
        try {
            boolean free = mayCreate(name, false, whenTaken, position);
            if (free) {
                table.retain();
                put(new Entry(name, new Relation.Source(table), false, table));
            }
            return free;
        } finally {
            table.release();
        }
    }

    /** Takes over a table that has no name. */
    synchronized void keep(MemoryTable table) {
        if (closed) {
            table.release();
        }
        checkOpen();
        unnamed.add(table);
    }

    /** Lets go of {@code table}, if {@link #keep} has it. */
    synchronized void forget(MemoryTable table) {
        if (unnamed.remove(table)) {
            table.release();
        }
    }

    void putFile(String name, Relation.File file) {
        put(new Entry(name, file, false, Retained.NOTHING));
    }

    void putView(String name, Relation query) {
        put(new Entry(name, query, true, Retained.NOTHING));
    }

    synchronized void createView(Statement.CreateView view) {
        if (mayCreate(view.name(), true, view.whenTaken(), view.position())) {
            putView(view.name(), view.query());
        }
    }

    /** Whether a CREATE of a view, or else of a table, is to go ahead. */
    synchronized boolean mayCreate(String name, boolean view, Statement.WhenTaken whenTaken, Position position) {
        if (!entries.containsKey(key(name))) {
            return true;
        }
        switch (whenTaken) {
            case KEEP -> {}
            case REPLACE -> checkKind(name, view, position);
            case FAIL -> throw Errors.at(position, ErrorCode.ALREADY_EXISTS, "\"" + name + "\" already exists");
        }
        return whenTaken == Statement.WhenTaken.REPLACE;
    }

    /** Drops a view, or else a table. */
    synchronized void drop(String name, boolean view, boolean ifExists, Position position) {
        checkKind(name, view, position);
        if (!remove(name) && !ifExists) {
            throw Errors.at(position, ErrorCode.NOT_FOUND, kind(view) + " \"" + name + "\" not found");
        }
    }

    synchronized boolean remove(String name) {
        Entry entry = entries.remove(key(name));
        if (entry != null) {
            entry.data().release();
        }
        return entry != null;
    }

    Lease lease(ZoneId zone) {
        return new Lease(zone);
    }

    @Override
    public synchronized void abandon() {
        closed = true;
        List.copyOf(entries.keySet()).forEach(this::remove);
        List.copyOf(unnamed).forEach(this::forget);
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

    private void checkKind(String name, boolean view, Position position) {
        Entry entry = entries.get(key(name));
        if (entry != null && entry.view() != view) {
            throw Errors.at(
                    position,
                    ErrorCode.INVALID_ARGUMENT,
                    "\"" + name + "\" is a " + kind(!view) + ", not a " + kind(view));
        }
    }

    private static String kind(boolean view) {
        return view ? "view" : "table";
    }

    private static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /** One query's catalog. What it has found stays the same, and alive, until it is closed. */
    final class Lease implements Catalog, AutoCloseable {
        private final Map<String, Entry> found = new HashMap<>();
        private final Map<MemoryTable, TableVersion> versions = new HashMap<>();
        private final Map<FileSpec, TableSource> opened = new HashMap<>();
        private final List<AutoCloseable> consumed = new ArrayList<>();
        private final ZoneId zone;

        private Lease(ZoneId zone) {
            this.zone = zone;
        }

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
        public TableSource file(FileSpec spec) {
            return opened.computeIfAbsent(spec, _ -> files.open(request(spec)));
        }

        String formatOf(FileSpec spec) {
            return files.formatOf(request(spec));
        }

        private Datasets.Request request(FileSpec spec) {
            List<Path> paths = spec.locations().stream()
                    .map(location -> location instanceof Path path ? path : Locations.path(location.toString()))
                    .toList();
            String format = spec.format() == null ? null : Formats.canonical(spec.format());
            return new Datasets.Request(paths, format, spec.options(), zone);
        }

        /** The table that INSERT names. */
        MemoryTable target(String name, Position position) {
            if (find(name).orElse(null) instanceof Relation.Source(MemoryTable table)) {
                return table;
            }
            throw Errors.at(
                    position,
                    ErrorCode.INVALID_ARGUMENT,
                    "cannot insert into \"" + name + "\"",
                    "Only a table made by CREATE TABLE takes rows.");
        }

        /** The data of {@code source} for this query: of a table that can change, one version for all its scans. */
        TableSource bind(TableSource source) {
            synchronized (Tables.this) {
                consumed.add(files.consume(source));
                return source instanceof MemoryTable table
                        ? versions.computeIfAbsent(table, MemoryTable::retainVersion)
                        : source;
            }
        }

        @Override
        public void close() {
            synchronized (Tables.this) {
                found.values().forEach(entry -> entry.data().release());
                found.clear();
                versions.values().forEach(TableVersion::release);
                versions.clear();
                Closing.all(consumed);
                consumed.clear();
            }
        }
    }
}

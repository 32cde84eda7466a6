package dev.gatun;

import dev.gatun.arrow.ArrowTable;
import dev.gatun.commit.Timeline;
import dev.gatun.dataset.Datasets;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.RefCounted;
import dev.gatun.memory.Retained;
import dev.gatun.syntax.Errors;
import dev.gatun.syntax.Position;
import dev.gatun.syntax.Relation;
import dev.gatun.syntax.Statement;
import dev.gatun.table.MemoryTable;
import java.time.ZoneId;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An engine's named tables and views. Thread-safe. */
final class Tables implements Holdings.Item {
    /**
     * @param data is held by this map, and by each query that has named the table
     * @param definition the CREATE statement that gave its columns or its query, if there was one
     */
    record Entry(
            String name,
            Relation relation,
            boolean view,
            Retained data,
            @Nullable String definition) {
        static Entry of(String name, MemoryTable table, @Nullable String definition) {
            return new Entry(name, new Relation.Source(table), false, table, definition);
        }

        static Entry of(Statement.CreateView view, String definition) {
            return new Entry(view.name(), view.query(), true, Retained.NOTHING, definition);
        }
    }

    private final Datasets files;
    private final Timeline timeline;
    private final Timeline.Cell<Map<String, Entry>> entries;
    private final Set<MemoryTable> unnamed = new HashSet<>();
    private volatile boolean closed;

    Tables(Datasets files, Timeline timeline) {
        this.files = files;
        this.timeline = timeline;
        this.entries = timeline.new Cell<>(Map.of());
    }

    /** Takes over {@code table}. */
    void putTable(String name, ArrowTable table) {
        Retained data = new RefCounted() {
            @Override
            protected void free() {
                table.close();
            }
        };
        try {
            put(new Entry(name, new Relation.Source(table), false, data, null));
        } finally {
            data.release();
        }
    }

    void putFile(String name, Relation.File file) {
        put(new Entry(name, file, false, Retained.NOTHING, null));
    }

    void putView(String name, Relation query) {
        put(new Entry(name, query, true, Retained.NOTHING, null));
    }

    /** Names all of {@code created} in one commit, or none. Returns whether it did. */
    boolean create(List<Entry> created, Statement.WhenTaken whenTaken, @Nullable Position position) {
        return change(() -> {
            boolean free = created.stream().allMatch(it -> mayCreate(it.name(), it.view(), whenTaken, position));
            if (free) {
                swap(List.of(), created);
            }
            return free;
        });
    }

    /** Whether a CREATE of a view, or else of a table, is to go ahead. */
    boolean mayCreate(String name, boolean view, Statement.WhenTaken whenTaken, @Nullable Position position) {
        if (!entries.latest().containsKey(key(name))) {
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
    void drop(String name, boolean view, boolean ifExists, Position position) {
        boolean dropped = change(() -> {
            checkKind(name, view, position);
            return swap(List.of(name), List.of());
        });
        if (!dropped && !ifExists) {
            throw Errors.at(position, ErrorCode.NOT_FOUND, kind(view) + " \"" + name + "\" not found");
        }
    }

    boolean remove(String name) {
        return change(() -> swap(List.of(name), List.of()));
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

    Lease lease(ZoneId zone) {
        return new Lease(this, timeline, files, zone);
    }

    /** By {@link #key}. They are alive until the snapshot is closed. */
    Map<String, Entry> at(Timeline.Snapshot snapshot) {
        checkOpen();
        return entries.at(snapshot);
    }

    @Override
    public synchronized void abandon() {
        closed = true;
        timeline.commit(() -> swap(entries.latest().keySet(), List.of()));
        List.copyOf(unnamed).forEach(this::forget);
        files.close();
    }

    static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    private void put(Entry entry) {
        change(() -> swap(List.of(), List.of(entry)));
    }

    private boolean change(BooleanSupplier change) {
        AtomicBoolean answer = new AtomicBoolean();
        timeline.commit(() -> {
            checkOpen();
            answer.set(change.getAsBoolean());
        });
        return answer.get();
    }

    /** Within a commit. Returns whether any entry went. */
    private boolean swap(Collection<String> dropped, List<Entry> added) {
        Map<String, Entry> all = new LinkedHashMap<>(entries.latest());
        List<Retained> gone = Stream.concat(dropped.stream(), added.stream().map(Entry::name))
                .flatMap(name -> Stream.ofNullable(all.remove(key(name))))
                .map(Entry::data)
                .toList();
        for (Entry entry : added) {
            all.put(key(entry.name()), entry);
            entry.data().retain();
        }
        entries.set(all);
        timeline.retire(Retained.all(gone)::release);
        return !gone.isEmpty();
    }

    private void checkOpen() {
        if (closed) {
            throw new GatunException(ErrorCode.CLOSED, Holdings.CLOSED);
        }
    }

    private void checkKind(String name, boolean view, @Nullable Position position) {
        Entry entry = entries.latest().get(key(name));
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
}

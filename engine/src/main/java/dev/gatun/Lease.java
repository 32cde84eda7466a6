package dev.gatun;

import dev.gatun.catalog.Catalog;
import dev.gatun.commit.Timeline;
import dev.gatun.dataset.Datasets;
import dev.gatun.dataset.Locations;
import dev.gatun.file.Closing;
import dev.gatun.file.Formats;
import dev.gatun.scan.TableSource;
import dev.gatun.syntax.FileSpec;
import dev.gatun.syntax.Relation;
import dev.gatun.table.MemoryTable;
import dev.gatun.table.TableVersion;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One statement's catalog: names and rows as of one snapshot. What it has found stays the same, and alive, until it is
 * closed, which any thread may do.
 */
final class Lease implements Catalog, AutoCloseable {
    private final Tables tables;
    private final Timeline timeline;
    private final Datasets files;
    private final ZoneId zone;
    private final Map<String, Tables.Entry> found = new HashMap<>();
    private final Map<MemoryTable, TableVersion> versions = new HashMap<>();
    private final Map<FileSpec, TableSource> opened = new HashMap<>();
    private final List<AutoCloseable> consumed = new ArrayList<>();
    private Timeline.@Nullable Snapshot snapshot;

    Lease(Tables tables, Timeline timeline, Datasets files, ZoneId zone) {
        this.tables = tables;
        this.timeline = timeline;
        this.files = files;
        this.zone = zone;
    }

    @Override
    public synchronized Optional<Relation> find(String name) {
        Tables.Entry entry = found.computeIfAbsent(Tables.key(name), key -> {
            Tables.Entry named = tables.at(snapshot()).get(key);
            if (named != null) {
                named.data().retain();
            }
            return named;
        });
        return Optional.ofNullable(entry).map(Tables.Entry::relation);
    }

    @Override
    public Collection<String> names() {
        return entries().stream().map(Tables.Entry::name).toList();
    }

    @Override
    public TableSource file(FileSpec spec) {
        return opened.computeIfAbsent(spec, _ -> files.open(request(spec)));
    }

    /** In the order in which they were made. */
    synchronized Collection<Tables.Entry> entries() {
        return tables.at(snapshot()).values();
    }

    String formatOf(FileSpec spec) {
        return files.formatOf(request(spec));
    }

    /** The data of {@code source} for this statement: of a table that can change, one version for all its scans. */
    synchronized TableSource bind(TableSource source) {
        consumed.add(files.consume(source));
        return source instanceof MemoryTable table ? versionOf(table) : source;
    }

    synchronized TableVersion versionOf(MemoryTable table) {
        return versions.computeIfAbsent(table, _ -> table.retainVersion(snapshot()));
    }

    /** Says that all tables have been found and bound, so that a long statement keeps no others alive. */
    synchronized void settle() {
        if (snapshot != null) {
            snapshot.close();
            snapshot = null;
        }
    }

    @Override
    public synchronized void close() {
        settle();
        found.values().forEach(entry -> entry.data().release());
        found.clear();
        versions.values().forEach(TableVersion::release);
        versions.clear();
        Closing.all(consumed);
        consumed.clear();
    }

    private Timeline.Snapshot snapshot() {
        if (snapshot == null) {
            snapshot = timeline.snapshot();
        }
        return snapshot;
    }

    private Datasets.Request request(FileSpec spec) {
        List<Path> paths = spec.locations().stream()
                .map(location -> location instanceof Path path ? path : Locations.path(location.toString()))
                .toList();
        String format = spec.format() == null ? null : Formats.canonical(spec.format());
        return new Datasets.Request(paths, format, spec.options(), zone);
    }
}

package dev.gatun.table;

import dev.gatun.memory.RefCounted;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Source;
import dev.gatun.scan.Phase;
import dev.gatun.scan.RowBlock;
import dev.gatun.scan.ScanFilter;
import dev.gatun.store.Chunk;
import dev.gatun.store.IndexHits;
import dev.gatun.store.IndexQuery;
import dev.gatun.store.IndexRun;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Sorted runs over a table's chunks. It is no part of a version: a scan uses the runs as they then are, and reads in
 * full the chunks that none of them covers, so it can lag behind the table but never be wrong. Thread-safe.
 */
public final class Index {
    /** Fewer uncovered rows are as quick to scan as another run is to search. */
    private static final int LEAST_RUN_ROWS = 1 << 12;
    /** A run is sorted in one go, and needs room for its keys twice. */
    private static final int MOST_RUN_ROWS = 1 << 24;
    /** Of the memory limit, so that sorting in the background leaves most of it to queries. */
    private static final int LIMIT_BYTES_PER_RUN_ROW = 256;

    /** A row that is fetched alone costs about as much as this many that are scanned. */
    private static final int ROWS_PER_HIT = 128;

    private static final int MOST_HITS = 1 << 18;

    private final String name;
    private final MemoryTable table;
    private final List<Integer> columns;
    private final ReentrantLock building = new ReentrantLock();
    private volatile @Nullable Runs runs = new Runs(List.of());

    public Index(String name, MemoryTable table, List<Integer> columns) {
        this.name = name;
        this.table = table;
        this.columns = columns;
    }

    public String name() {
        return name;
    }

    public List<Integer> columns() {
        return columns;
    }

    /** Covers the table's present chunks. The caller holds the table. */
    public void update(Runner runner) {
        building.lock();
        try (Scratch holder = new Scratch(table.storage().pool())) {
            Runs known = retainRuns();
            if (known != null) {
                holder.hold(known);
                update(known.over(holder.hold(table.retainPresent())), runner, holder);
            }
        } finally {
            building.unlock();
        }
    }

    /** Frees the runs, for good. */
    public void close() {
        replace(null);
    }

    /**
     * The blocks that hold the rows which {@code filters} may pass, or null if a scan is as cheap.
     *
     * @param scanned the table's columns that the filters' positions stand for
     */
    @Nullable
    List<RowBlock> find(
            TableVersion version,
            List<Integer> scanned,
            List<ScanFilter> filters,
            IntFunction<RowBlock> blockAt,
            Run run) {
        Runs known = retainRuns();
        if (known == null) {
            return null;
        }
        try (Scratch scratch = new Scratch(run.memory())) {
            scratch.hold(known);
            List<List<ScanFilter>> byColumn = columns.stream()
                    .map(column -> filters.stream()
                            .filter(filter -> scanned.get(filter.column()).equals(column))
                            .toList())
                    .toList();
            IndexQuery query = new IndexQuery(byColumn, run, scratch);
            if (known.all.isEmpty() || !query.narrows()) {
                return null;
            }
            Coverage coverage = known.over(version);
            IndexHits hits = new IndexHits(version.chunks(), (int) Math.min(version.rows() / ROWS_PER_HIT, MOST_HITS));
            for (int each = 0; each < known.all.size(); each++) {
                if (!hits.add(known.all.get(each), coverage.places().get(each), query)) {
                    return null;
                }
            }
            return hits.blocks(coverage.uncovered(), blockAt, run.batchRows());
        }
    }

    /** A run is sorted again once as many rows have come after it, or once half of its own have gone. */
    private void update(Coverage coverage, Runner runner, Scratch holder) {
        List<Chunk> chunks = coverage.chunks();
        List<Chunk> pending = new ArrayList<>(
                Arrays.stream(coverage.uncovered()).mapToObj(chunks::get).toList());
        List<IndexRun> kept = new ArrayList<>();
        int mostRows = Math.clamp(holder.pool().limit() / LIMIT_BYTES_PER_RUN_ROW, LEAST_RUN_ROWS, MOST_RUN_ROWS);
        boolean grows = storedRows(pending) >= LEAST_RUN_ROWS;
        for (int each = coverage.runs().size() - 1; each >= 0; each--) {
            IndexRun run = coverage.runs().get(each);
            List<Chunk> left = Arrays.stream(coverage.places().get(each))
                    .filter(place -> place >= 0)
                    .mapToObj(chunks::get)
                    .toList();
            long rows = storedRows(left);
            if (rows < run.size() / 2 || (grows && rows <= Math.min(storedRows(pending), mostRows / 2))) {
                pending.addAll(left);
            } else {
                kept.addFirst(run);
            }
        }
        for (int start = 0, end = 0; storedRows(pending) >= LEAST_RUN_ROWS && start < pending.size(); start = end) {
            for (long rows = 0; end < pending.size() && rows < mostRows; end++) {
                rows += pending.get(end).rows();
            }
            kept.add(sort(pending.subList(start, end), runner, holder));
        }
        if (!kept.equals(coverage.runs())) {
            replace(new Runs(kept));
        }
    }

    /** As a pipeline, so that it can be stopped. */
    private IndexRun sort(List<Chunk> chunks, Runner runner, Scratch holder) {
        List<IndexRun> made = new ArrayList<>();
        Source sorting = run -> new Phase(
                        1,
                        (_, _) -> made.add(holder.hold(
                                new IndexRun(chunks, columns, table.schema().types(), run))))
                .begin(run);
        runner.run(new Pipeline<>(sorting, List.of(), table.sink(), Pipeline.Delivery.UNORDERED), _ -> {});
        return made.getFirst();
    }

    private @Nullable Runs retainRuns() {
        // An update may replace and free the runs between the read and the hold.
        Runs known = runs;
        while (known != null && !known.tryRetain()) {
            known = runs;
        }
        return known;
    }

    private synchronized void replace(@Nullable Runs others) {
        Runs old = runs;
        runs = old == null ? null : others;
        Runs unwanted = old == null ? others : old;
        if (unwanted != null) {
            unwanted.release();
        }
    }

    private static long storedRows(List<Chunk> chunks) {
        return chunks.stream().mapToLong(Chunk::rows).sum();
    }

    private static final class Runs extends RefCounted {
        private final List<IndexRun> all;
        private volatile @Nullable Coverage latest;

        Runs(List<IndexRun> all) {
            this.all = all;
            all.forEach(IndexRun::retain);
        }

        @SuppressWarnings("ReferenceEquality")
        Coverage over(TableVersion version) {
            Coverage known = latest;
            if (known == null || known.chunks() != version.chunks()) {
                known = Coverage.of(all, version.chunks());
                latest = known;
            }
            return known;
        }

        @Override
        protected void free() {
            all.forEach(IndexRun::release);
        }
    }
}

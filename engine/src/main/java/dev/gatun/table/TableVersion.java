package dev.gatun.table;

import dev.gatun.memory.RefCounted;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Source;
import dev.gatun.scan.BlockScan;
import dev.gatun.scan.RowBlock;
import dev.gatun.scan.ScanFilter;
import dev.gatun.scan.Statistics;
import dev.gatun.scan.TableSample;
import dev.gatun.scan.TableSource;
import dev.gatun.store.Chunk;
import dev.gatun.store.ChunkReader;
import dev.gatun.type.Schema;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** A table's rows at one moment. Immutable. Whoever scans it holds it until the query ends. */
public final class TableVersion extends RefCounted implements TableSource {
    private final MemoryTable table;
    private final List<Chunk> chunks;
    private final Summary summary;
    private final TableSample sample;
    private final Statistics statistics;

    /** Retains {@code chunks}. */
    TableVersion(MemoryTable table, List<Chunk> chunks, Summary summary, TableSample sample) {
        this.table = table;
        this.chunks = List.copyOf(chunks);
        this.summary = summary;
        this.sample = sample;
        this.statistics = new TableStatistics(summary, sample);
        chunks.forEach(Chunk::retain);
    }

    @Override
    public Schema schema() {
        return table.schema();
    }

    @Override
    public Source scan(List<Integer> columns) {
        return scan(columns, List.of());
    }

    @Override
    public Source scan(List<Integer> columns, List<ScanFilter> filters) {
        return run -> {
            Predicate<Chunk> wanted = chunk -> mayPass(chunk, columns, filters, run);
            ChunkReader reader = new ChunkReader(columns);
            // Tested now, so that a scan of few chunks wakes no worker, and again when reached, as ranges tighten.
            List<RowBlock> blocks = chunks.stream()
                    .filter(wanted)
                    .map(chunk -> reader.block(chunk, wanted))
                    .toList();
            return BlockScan.of(run, blocks, reader::release);
        };
    }

    @Override
    public Optional<Statistics> statistics() {
        return Optional.of(statistics);
    }

    @Override
    public String toString() {
        return table.toString();
    }

    List<Chunk> chunks() {
        return chunks;
    }

    Summary summary() {
        return summary;
    }

    TableSample sample() {
        return sample;
    }

    @Override
    protected void free() {
        chunks.forEach(Chunk::release);
    }

    private static boolean mayPass(Chunk chunk, List<Integer> columns, List<ScanFilter> filters, Run run) {
        for (ScanFilter filter : filters) {
            if (!chunk.bounds(columns.get(filter.column()))
                    .mayOverlap(filter.range().apply(run))) {
                return false;
            }
        }
        return true;
    }
}

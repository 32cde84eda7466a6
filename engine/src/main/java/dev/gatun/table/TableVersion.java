package dev.gatun.table;

import dev.gatun.memory.Retained;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table's rows at one moment. Immutable. Whoever scans it retains it, during a snapshot that has it. */
public final class TableVersion implements TableSource, Retained {
    /** The sample is taken anew when this share of the rows has come or gone. */
    private static final double STALE_SHARE = 0.1;

    private final MemoryTable table;
    private final ChunkList chunks;
    private final long rows;
    private final int looseTail;
    private final TableSample sample;
    private final long changedSinceSample;
    private @Nullable Statistics statistics;

    TableVersion(MemoryTable table) {
        this(table, new ChunkList(List.of()), 0, 0, table.sample(0), 0);
    }

    private TableVersion(
            MemoryTable table,
            ChunkList chunks,
            long rows,
            int looseTail,
            TableSample sample,
            long changedSinceSample) {
        boolean stale = changedSinceSample > STALE_SHARE * sample.rows();
        this.table = table;
        this.chunks = chunks;
        this.rows = rows;
        this.looseTail = looseTail;
        this.sample = stale ? table.sample(rows) : sample;
        this.changedSinceSample = stale ? 0 : changedSinceSample;
    }

    /** Just these chunks, for one query while the caller holds them. */
    static TableVersion of(MemoryTable table, List<Chunk> chunks) {
        long rows = rowsOf(chunks);
        return new TableVersion(table, new ChunkList(chunks), rows, 0, table.sample(rows, _ -> chunks), 0);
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
        return scan(columns, filters, (block, _) -> block);
    }

    @Override
    public Optional<Statistics> statistics() {
        // Racing threads each make an equal one.
        Statistics known = statistics;
        if (known == null) {
            known = new TableStatistics(this);
            statistics = known;
        }
        return Optional.of(known);
    }

    @Override
    public void retain() {
        chunks.forEach(Chunk::retain);
    }

    @Override
    public void release() {
        chunks.forEach(Chunk::release);
    }

    @Override
    public String toString() {
        return table.toString();
    }

    /** @param wrap is given each chunk's rows and its place in {@link #chunks} */
    Source scan(List<Integer> columns, List<ScanFilter> filters, BiFunction<RowBlock, Integer, RowBlock> wrap) {
        return run -> {
            Predicate<Chunk> wanted = chunk -> mayPass(chunk, columns, filters, run);
            ChunkReader reader = new ChunkReader(columns);
            IntFunction<RowBlock> blockAt = place -> wrap.apply(reader.block(chunks.get(place), wanted), place);
            for (Index index :
                    filters.isEmpty() ? List.<Index>of() : table.indexes().all()) {
                List<RowBlock> found = index.find(this, columns, filters, blockAt, run);
                if (found != null) {
                    return BlockScan.of(run, found, reader::release);
                }
            }
            // Tested now, so that a scan of few chunks wakes no worker, and again when reached, as ranges tighten.
            List<RowBlock> blocks = IntStream.range(0, chunks.size())
                    .filter(place -> wanted.test(chunks.get(place)))
                    .mapToObj(blockAt)
                    .toList();
            return BlockScan.of(run, blocks, reader::release);
        };
    }

    TableVersion plus(List<Chunk> added) {
        long count = rowsOf(added);
        int tail = table.compaction().isTrickle(added) ? looseTail + added.size() : 0;
        return new TableVersion(table, chunks.plus(added), rows + count, tail, sample, changedSinceSample + count);
    }

    /** With {@code others} in place of the chunks from {@code start} up to {@code end}. */
    TableVersion replacing(int start, int end, List<Chunk> others) {
        List<Chunk> all = new ArrayList<>(chunks.subList(0, start));
        all.addAll(others);
        all.addAll(chunks.subList(end, chunks.size()));
        long gone = rowsOf(chunks.subList(start, end)) - rowsOf(others);
        int tail = table.compaction().looseTail(all);
        return new TableVersion(table, new ChunkList(all), rows - gone, tail, sample, changedSinceSample + gone);
    }

    MemoryTable table() {
        return table;
    }

    List<Chunk> chunks() {
        return chunks;
    }

    long rows() {
        return rows;
    }

    /** How many chunks small appends have left at the end. */
    int looseTail() {
        return looseTail;
    }

    TableSample sample() {
        return sample;
    }

    static long rowsOf(List<Chunk> chunks) {
        long rows = 0;
        for (Chunk chunk : chunks) {
            rows += chunk.liveRows();
        }
        return rows;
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

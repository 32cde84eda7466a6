package dev.gatun.table;

import dev.gatun.catalog.DefinedTable;
import dev.gatun.commit.Timeline;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.RefCounted;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Source;
import dev.gatun.row.DistinctSketch;
import dev.gatun.scan.Statistics;
import dev.gatun.scan.TableSample;
import dev.gatun.scan.TableSource;
import dev.gatun.store.Chunk;
import dev.gatun.store.ChunkReader;
import dev.gatun.store.ChunkSink;
import dev.gatun.syntax.ColumnDefinition;
import dev.gatun.syntax.TableKey;
import dev.gatun.type.Schema;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A table whose rows can change: a series of immutable versions. Plans name this, and a query scans the {@link
 * TableVersion} of its snapshot, so a plan holds no rows. Thread-safe.
 *
 * <p>An append only extends the list of chunks, and takes no lock unless there are keys to check. Whoever replaces
 * chunks has one of the {@link #turns} from reading them to the commit, and so finds them still in their places.
 */
public final class MemoryTable extends RefCounted implements TableSource, DefinedTable {
    private final String name;
    private final List<ColumnDefinition> columns;
    private final List<TableKey> keys;
    private final Schema schema;
    private final Storage storage;
    private final ChunkSink sink;
    private final Compaction compaction;
    private final Indexes indexes;
    private final List<DistinctSketch> sketches;
    private final Turns turns;
    /** This table holds the chunks of the latest, and retires each that it drops. */
    private final Timeline.Cell<TableVersion> version;

    /** An empty table. */
    public MemoryTable(String name, List<ColumnDefinition> columns, List<TableKey> keys, Storage storage) {
        this.keys = keys;
        this.name = name;
        this.columns = List.copyOf(columns);
        this.schema = ColumnDefinition.schemaOf(columns);
        this.storage = storage;
        this.sink = ChunkSink.of(schema.types(), storage.pool());
        this.turns = new Turns(name, storage.timeout());
        this.indexes = new Indexes(this);
        this.compaction = new Compaction(this);
        this.sketches = columns.stream().map(_ -> new DistinctSketch()).toList();
        this.version = storage.timeline().new Cell<>(new TableVersion(this));
    }

    @Override
    public List<ColumnDefinition> columns() {
        return columns;
    }

    @Override
    public List<TableKey> keys() {
        return keys;
    }

    /** The rows as {@code snapshot} has them, which the caller must release. */
    public TableVersion retainVersion(Timeline.Snapshot snapshot) {
        if (!tryRetain()) {
            throw new GatunException(ErrorCode.CLOSED, "the cached rows have been released");
        }
        try {
            TableVersion rows = version.at(snapshot);
            rows.retain();
            return rows;
        } finally {
            release();
        }
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public Source scan(List<Integer> chosen) {
        throw new IllegalStateException("only a version of " + name + " can be scanned");
    }

    @Override
    public Optional<Statistics> statistics() {
        return latest().statistics();
    }

    @Override
    public String toString() {
        return name;
    }

    @Override
    protected void free() {
        latest().release();
        indexes.all().forEach(Index::close);
    }

    public Indexes indexes() {
        return indexes;
    }

    /** The caller must release it. */
    TableVersion retainPresent() {
        try (Timeline.Snapshot now = storage.timeline().snapshot()) {
            return retainVersion(now);
        }
    }

    Storage storage() {
        return storage;
    }

    ChunkSink sink() {
        return sink;
    }

    Compaction compaction() {
        return compaction;
    }

    Turns turns() {
        return turns;
    }

    /** Its chunks are safe to read only during one of the {@link #turns}. */
    TableVersion latest() {
        return version.latest();
    }

    void append(List<Chunk> added) {
        storage.timeline().commit(() -> {
            version.set(latest().plus(added));
            added.forEach(Chunk::retain);
        });
        indexes.follow();
    }

    /** Puts {@code others} in place of the chunks from {@code start} up to {@code end}, and appends {@code added}. */
    void replace(int start, int end, List<Chunk> others, List<Chunk> added) {
        storage.timeline().commit(() -> {
            List<Chunk> replaced = latest().chunks().subList(start, end);
            version.set(latest().replacing(start, end, others).plus(added));
            others.forEach(Chunk::retain);
            added.forEach(Chunk::retain);
            storage.timeline().retire(Retained.all(replaced)::release);
        });
        indexes.follow();
    }

    /** Notes the values of rows that are being added. */
    synchronized void sketch(List<DistinctSketch> added) {
        for (int column = 0; column < added.size(); column++) {
            sketches.get(column).addAll(added.get(column));
        }
    }

    /** About how many different values the column has ever had. */
    synchronized long distinct(int column) {
        return sketches.get(column).estimate();
    }

    /** Of the rows that the table has when it is asked. */
    TableSample sample(long rows) {
        return sample(rows, holder -> holder.hold(retainPresent()).chunks());
    }

    TableSample sample(long rows, Function<Scratch, List<Chunk>> chunks) {
        TableSample.Blocks blocks = (column, holder) -> {
            ChunkReader reader = holder.hold(new ChunkReader(List.of(column)));
            return chunks.apply(holder).stream().map(reader::storedRows).toList();
        };
        return new TableSample(schema, rows, blocks, storage.pool());
    }
}

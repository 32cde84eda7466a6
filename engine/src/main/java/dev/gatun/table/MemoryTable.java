package dev.gatun.table;

import static java.util.Objects.requireNonNull;

import dev.gatun.catalog.DefinedTable;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.RefCounted;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.pipeline.Sink;
import dev.gatun.pipeline.Source;
import dev.gatun.scan.Statistics;
import dev.gatun.scan.TableSample;
import dev.gatun.scan.TableSource;
import dev.gatun.store.Chunk;
import dev.gatun.store.ChunkReader;
import dev.gatun.store.ChunkSink;
import dev.gatun.store.CurrentDictionary;
import dev.gatun.syntax.ColumnDefinition;
import dev.gatun.syntax.TableKey;
import dev.gatun.type.Field;
import dev.gatun.type.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A table that rows can be added to: a current version, replaced whole. Readers never wait. Plans name this, and a
 * query scans the {@link TableVersion} that it took at its start, so a plan holds no rows. Thread-safe.
 */
public final class MemoryTable extends RefCounted implements TableSource, DefinedTable {
    /** Runs a pipeline to its end, and lends each of its items in turn. */
    @FunctionalInterface
    public interface Runner {
        void run(Pipeline<ChunkSink.Piece> pipeline, Consumer<ChunkSink.Piece> reader);
    }

    /** Throws if rows may not join those of the table. No other rows are added while it runs. */
    @FunctionalInterface
    public interface Check {
        void check(TableSource old, TableSource added);
    }

    /** The sample is taken anew when the table has grown by this factor. */
    private static final double SAMPLE_GROWTH = 1.1;

    private final String name;
    private final List<ColumnDefinition> columns;
    private final List<TableKey> keys;
    private final Schema schema;
    private final MemoryPool pool;
    private final ChunkSink sink;
    private final ReentrantLock writing = new ReentrantLock();
    private volatile @Nullable TableVersion current;

    /** An empty table. */
    public MemoryTable(String name, List<ColumnDefinition> columns, List<TableKey> keys, MemoryPool pool) {
        this.name = name;
        this.keys = keys;
        this.columns = List.copyOf(columns);
        this.schema = new Schema(columns.stream()
                .map(column -> new Field(column.name(), column.type()))
                .toList());
        this.pool = pool;
        this.sink = ChunkSink.of(schema.types(), pool);
        this.current = new TableVersion(this, List.of(), Summary.EMPTY, sample(0));
    }

    @Override
    public List<ColumnDefinition> columns() {
        return columns;
    }

    @Override
    public List<TableKey> keys() {
        return keys;
    }

    /** Where the rows for {@link #append} must go. */
    public Sink<ChunkSink.Piece> sink() {
        return sink;
    }

    /** Adds all the rows of {@code pipeline} or none, and returns their number. The caller holds this table. */
    public long append(Pipeline<ChunkSink.Piece> pipeline, Runner runner, Check keyCheck) {
        boolean published = false;
        sink.dictionaries().forEach(CurrentDictionary::beginLoad);
        try (Scratch holder = new Scratch(pool)) {
            List<Chunk> loaded = new ArrayList<>();
            AtomicReference<Summary> summary = new AtomicReference<>(Summary.EMPTY);
            runner.run(pipeline, piece -> {
                checkNulls(piece.chunk());
                piece.retain();
                loaded.add(holder.hold(piece.chunk()));
                summary.set(summary.get().followedBy(Summary.of(piece)));
            });
            Compaction compaction = new Compaction(sink, runner, holder);
            publish(compaction.ofLoad(loaded), summary.get(), compaction, keyCheck);
            published = true;
            return summary.get().rows();
        } finally {
            for (CurrentDictionary dictionary : sink.dictionaries()) {
                dictionary.endLoad(published);
            }
        }
    }

    /** The rows as they are now, which the caller must release. */
    public TableVersion retainVersion() {
        // A writer may replace and free the version between the read and the hold.
        for (TableVersion version = current; version != null; version = current) {
            if (version.tryRetain()) {
                return version;
            }
        }
        throw new GatunException(ErrorCode.CLOSED, "the cached rows have been released");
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
        return Optional.ofNullable(current).flatMap(TableVersion::statistics);
    }

    @Override
    public String toString() {
        return name;
    }

    @Override
    protected void free() {
        replace(null);
    }

    private void publish(List<Chunk> added, Summary addedSummary, Compaction compaction, Check keyCheck) {
        writing.lock();
        try {
            TableVersion old = requireNonNull(current);
            if (!keys.isEmpty()) {
                TableVersion fresh =
                        new TableVersion(this, added, addedSummary, sample(addedSummary.rows(), _ -> added));
                keyCheck.check(old, compaction.holder().hold(fresh));
            }
            Summary summary = old.summary().followedBy(addedSummary);
            List<Chunk> chunks = new ArrayList<>(old.chunks());
            chunks.addAll(added);
            TableSample sample =
                    summary.rows() > SAMPLE_GROWTH * old.sample().rows() ? sample(summary.rows()) : old.sample();
            replace(new TableVersion(this, compaction.ofTail(chunks), summary, sample));
        } finally {
            writing.unlock();
        }
    }

    private void replace(@Nullable TableVersion version) {
        TableVersion old = requireNonNull(current);
        current = version;
        old.release();
    }

    private void checkNulls(Chunk chunk) {
        for (int column = 0; column < columns.size(); column++) {
            if (columns.get(column).notNull() && chunk.bounds(column).hasNulls()) {
                throw new GatunException(
                        ErrorCode.INVALID_DATA,
                        "column \"" + columns.get(column).name() + "\" of \"" + name
                                + "\" is NOT NULL, and was given a null");
            }
        }
    }

    private TableSample sample(long rows) {
        return sample(rows, holder -> holder.hold(retainVersion()).chunks());
    }

    private TableSample sample(long rows, Function<Scratch, List<Chunk>> source) {
        TableSample.Blocks blocks = (column, holder) -> {
            List<Chunk> chunks = source.apply(holder);
            ChunkReader reader = holder.hold(new ChunkReader(List.of(column)));
            return chunks.stream().map(chunk -> reader.block(chunk, _ -> true)).toList();
        };
        return new TableSample(schema, rows, blocks, pool);
    }
}

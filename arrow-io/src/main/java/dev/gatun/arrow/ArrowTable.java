package dev.gatun.arrow;

import dev.gatun.arrow.array.ArrowField;
import dev.gatun.arrow.array.RecordBlock;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.RefCounted;
import dev.gatun.pipeline.Source;
import dev.gatun.scan.BlockScan;
import dev.gatun.scan.RowBlock;
import dev.gatun.scan.Statistics;
import dev.gatun.scan.TableSample;
import dev.gatun.scan.TableSource;
import dev.gatun.type.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/**
 * Arrow batches in memory, which can be scanned any number of times. Buffers that it retains stay counted by their
 * Arrow allocator, so close the table before that allocator. Thread-safe.
 */
public final class ArrowTable implements TableSource, AutoCloseable {
    private static final String ORIGIN = "the VectorSchemaRoot";

    private final Schema schema;
    private final List<RecordBlock> blocks;
    private final RefCounted memory;
    private final Statistics statistics;
    private final AtomicBoolean closed = new AtomicBoolean();

    private ArrowTable(Schema schema, List<RecordBlock> blocks, MemoryPool pool) {
        this.schema = schema;
        this.blocks = blocks;
        this.memory = new RefCounted() {
            @Override
            protected void free() {
                blocks.forEach(RecordBlock::release);
            }
        };
        this.statistics = new TableSample(
                schema,
                blocks.stream().mapToLong(RecordBlock::rows).sum(),
                (column, holder) -> {
                    List<RecordBlock> chosen = retain(List.of(column));
                    holder.hold(memory);
                    return chosen;
                },
                pool);
    }

    /**
     * Reads {@code reader} to its end, and does not close it. The buffers of Arrow's IPC and C Data readers and of
     * results are retained, not copied. Other readers may refill theirs, so those are copied into {@code pool}.
     */
    public static ArrowTable drain(ArrowReader reader, MemoryPool pool) {
        List<RecordBlock> blocks = new ArrayList<>();
        try (ReaderBlocks source = new ReaderBlocks(reader, pool)) {
            List<Integer> columns = source.allColumns();
            for (RecordBlock block = source.next(columns); block != null; block = source.next(columns)) {
                blocks.add(block);
            }
            return new ArrowTable(source.schema(), blocks, pool);
        } catch (RuntimeException | Error failure) {
            blocks.forEach(RecordBlock::release);
            throw failure;
        }
    }

    /** The root's present rows, copied into {@code pool}: nothing done to the vectors afterwards affects the table. */
    public static ArrowTable of(VectorSchemaRoot root, @Nullable DictionaryProvider dictionaries, MemoryPool pool) {
        return take(root, dictionaries, false, pool);
    }

    /**
     * The root's present rows, uncopied. The caller may close, clear, reallocate or load its vectors. Writing to
     * them in place, by {@code set} or {@code reset}, writes to the table too.
     */
    public static ArrowTable share(VectorSchemaRoot root, @Nullable DictionaryProvider dictionaries, MemoryPool pool) {
        return take(root, dictionaries, true, pool);
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public Source scan(List<Integer> columns) {
        return run -> BlockScan.of(run, retain(columns), memory::release);
    }

    @Override
    public Optional<Statistics> statistics() {
        return Optional.of(statistics);
    }

    /** Its batches, alive until it is closed. */
    public List<? extends RowBlock> blocks() {
        return blocks;
    }

    /** Frees the data once the running scans end. */
    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            memory.release();
        }
    }

    @Override
    public String toString() {
        return "Arrow table";
    }

    /** The blocks of some columns, for which the caller must release {@link #memory}. */
    private List<RecordBlock> retain(List<Integer> columns) {
        List<RecordBlock> chosen =
                blocks.stream().map(block -> block.select(columns)).toList();
        if (closed.get() || !memory.tryRetain()) {
            throw new GatunException(ErrorCode.CLOSED, "the table has been dropped, replaced or closed");
        }
        return chosen;
    }

    private static ArrowTable take(
            VectorSchemaRoot root, @Nullable DictionaryProvider dictionaries, boolean share, MemoryPool pool) {
        try (VectorIntake intake = new VectorIntake(ORIGIN, root, dictionaries, share, pool)) {
            return new ArrowTable(
                    ArrowField.toSchema(intake.fields()), List.of(intake.take(root, intake.allColumns())), pool);
        }
    }
}

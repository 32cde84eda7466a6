package dev.gatun.table;

import dev.gatun.column.Batch;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.pipeline.Sink;
import dev.gatun.store.Chunk;
import dev.gatun.store.ChunkSink;
import dev.gatun.store.CurrentDictionary;
import dev.gatun.syntax.ColumnDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Rows on their way into a table, which gets all of them or none. Used by one thread, which holds the table. */
public final class Load implements AutoCloseable {
    private final MemoryTable table;
    private final Scratch holder;
    private final List<Chunk> chunks = new ArrayList<>();
    private boolean committed;

    public Load(MemoryTable table) {
        this.table = table;
        this.holder = new Scratch(table.storage().pool());
        table.sink().dictionaries().forEach(CurrentDictionary::beginLoad);
    }

    /** Where the rows of a pipeline for {@link #add(Pipeline, Runner)} must go. */
    public Sink<ChunkSink.Piece> sink() {
        return table.sink();
    }

    public void add(Pipeline<ChunkSink.Piece> pipeline, Runner runner) {
        List<Chunk> loaded = new ArrayList<>();
        runner.run(pipeline, piece -> loaded.add(take(piece)));
        chunks.addAll(table.compaction().joinSmall(loaded, runner, holder));
    }

    /** Encodes rows of the table's types on this thread. */
    public void add(Batch batch, Scratch scratch) {
        table.sink().encode(batch, scratch, piece -> chunks.add(take(piece)));
    }

    /** Returns the number of rows. */
    public long commit() {
        if (!chunks.isEmpty()) {
            // With keys, no rows may come between the check and the commit.
            try (Rewrite _ = table.keys().isEmpty() ? null : new Rewrite(table)) {
                checkKeys(table::latest);
                table.append(chunks);
            }
            committed = true;
            table.compaction().afterAppend();
        }
        return TableVersion.rowsOf(chunks);
    }

    /** Commits these rows, and {@code others} in place of the chunks from {@code start} up to {@code end}. */
    void commit(int start, int end, List<Chunk> others) {
        checkKeys(() -> TableVersion.of(table, others));
        table.replace(start, end, others, chunks);
        committed = true;
    }

    @Override
    public void close() {
        holder.close();
        for (CurrentDictionary dictionary : table.sink().dictionaries()) {
            dictionary.endLoad(committed);
        }
    }

    private void checkKeys(Supplier<TableVersion> old) {
        if (!table.keys().isEmpty() && !chunks.isEmpty()) {
            table.storage().keyChecker().check(table, old.get(), TableVersion.of(table, chunks));
        }
    }

    private Chunk take(ChunkSink.Piece piece) {
        Chunk chunk = piece.chunk();
        for (int index = 0; index < table.columns().size(); index++) {
            ColumnDefinition column = table.columns().get(index);
            if (column.notNull() && chunk.bounds(index).hasNulls()) {
                throw new GatunException(
                        ErrorCode.INVALID_DATA,
                        "column \"" + column.name() + "\" of \"" + table + "\" is NOT NULL, and was given a null");
            }
        }
        table.sketch(piece.sketches());
        chunk.retain();
        return holder.hold(chunk);
    }
}

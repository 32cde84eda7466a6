package dev.gatun.table;

import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Pipeline;
import dev.gatun.pipeline.Sink;
import dev.gatun.store.Chunk;
import dev.gatun.store.ChunkSink;
import dev.gatun.store.Deletions;
import java.util.List;
import java.util.function.Function;

/**
 * One DELETE or UPDATE. It has the table's present rows to itself until it is closed, while appends and queries go
 * on. An updated row is deleted and appended anew, in one commit. Used by one thread, which holds the table.
 */
public final class Rewrite implements AutoCloseable {
    private final MemoryTable table;
    private boolean changed;

    /** Waits for the table's other rewrites. */
    public Rewrite(MemoryTable table) {
        this.table = table;
        table.turns().take();
    }

    /**
     * Returns how many rows it deleted.
     *
     * @param base the table in a snapshot that was taken after this began
     * @param query gives rows of {@code base} to a sink: their numbers in {@link NumberedRows}, after their new values if
     *     they are to be appended again
     */
    public long run(
            TableVersion base, Function<Sink<ChunkSink.Piece>, Pipeline<ChunkSink.Piece>> query, Runner runner) {
        try (Load load = new Load(table);
                Scratch holder = new Scratch(table.storage().pool())) {
            Deletions deletions = new Deletions(base.chunks(), load.sink(), holder);
            load.add(query.apply(deletions), runner);
            List<Chunk> survivors = deletions.survivors();
            long deleted = base.rows() - TableVersion.rowsOf(survivors);
            if (deleted > 0) {
                load.commit(0, base.chunks().size(), survivors);
                changed = true;
            }
            return deleted;
        }
    }

    /** Gives back the memory of deleted rows, so close it after the statement's snapshot. */
    @Override
    public void close() {
        try {
            if (changed) {
                table.compaction().afterRewrite();
            }
        } finally {
            table.turns().end();
        }
    }
}

package dev.gatun.store;

import dev.gatun.column.Batch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.memory.RefCounted;
import dev.gatun.memory.Scratch;
import dev.gatun.scan.RowBlock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** One scan's way into some columns of chunks, which the caller holds meanwhile. Thread-safe. */
public final class ChunkReader extends RefCounted {
    private final List<Integer> columns;
    private final Map<Dictionary, FlatColumn> entries = new ConcurrentHashMap<>();

    public ChunkReader(List<Integer> columns) {
        this.columns = columns;
    }

    /** @param wanted is asked for each batch, which has no rows if it says no */
    public RowBlock block(Chunk chunk, Predicate<Chunk> wanted) {
        return block(
                chunk,
                (offset, count, scratch) ->
                        wanted.test(chunk) ? chunk.liveAmong(offset, count, scratch) : Selection.all(0, scratch));
    }

    /** The deleted rows too. */
    public RowBlock storedRows(Chunk chunk) {
        return block(chunk, (_, count, scratch) -> Selection.all(count, scratch));
    }

    /** One object throughout the scan, however the dictionary grows, so that operators keep what they know of codes. */
    FlatColumn entries(Dictionary dictionary) {
        return entries.computeIfAbsent(dictionary, Dictionary::retainEntries);
    }

    @Override
    protected void free() {
        entries.values().forEach(FlatColumn::release);
    }

    private RowBlock block(Chunk chunk, Selector selector) {
        long bytes = 0;
        for (int column : columns) {
            bytes += chunk.column(column).bytes();
        }
        return new Block(this, chunk, selector, bytes);
    }

    private interface Selector {
        Selection select(int offset, int count, Scratch scratch);
    }

    private record Block(ChunkReader reader, Chunk chunk, Selector selector, long bytes) implements RowBlock {
        @Override
        public long rows() {
            return chunk.rows();
        }

        @Override
        public Batch read(long offset, int count, Scratch scratch) {
            return new Batch(
                    reader.columns.size(),
                    selector.select((int) offset, count, scratch),
                    (column, rows, owner) ->
                            chunk.column(reader.columns.get(column)).read((int) offset, rows, reader, owner),
                    scratch);
        }
    }
}

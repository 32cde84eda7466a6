package dev.gatun.store;

import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.RefCounted;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Some rows of a table, encoded, in one block of memory. Immutable. */
public final class Chunk extends RefCounted {
    private static final int CACHE_LINE = 64;

    private final int rows;
    private final Buffer memory;
    private final List<StoredColumn> columns;
    private final List<Bounds> bounds;

    /** Copies {@code encoded}, and retains its dictionaries. */
    Chunk(int rows, List<Encoded> encoded, MemoryPool pool) {
        int alignment = rows < CACHE_LINE ? Long.BYTES : CACHE_LINE;
        Packer measure = new Packer(null, alignment);
        encoded.forEach(part -> part.column().moved(measure));
        this.rows = rows;
        this.memory = pool.allocate(measure.end);
        Packer copy = new Packer(memory, alignment);
        this.columns = encoded.stream().map(part -> part.column().moved(copy)).toList();
        this.bounds = encoded.stream().map(Encoded::bounds).toList();
        forEachDictionary(Dictionary::retain);
    }

    public int rows() {
        return rows;
    }

    /** Its size in memory, without the dictionaries that it shares. */
    public long bytes() {
        return memory.size();
    }

    public Bounds bounds(int column) {
        return bounds.get(column);
    }

    StoredColumn column(int index) {
        return columns.get(index);
    }

    @Override
    protected void free() {
        memory.release();
        forEachDictionary(Dictionary::release);
    }

    private void forEachDictionary(Consumer<Dictionary> action) {
        for (StoredColumn column : columns) {
            if (column instanceof StoredColumn.Coded coded) {
                action.accept(coded.dictionary());
            }
        }
    }

    /** Lays buffers one after another in {@code target}, or without one only finds where they would end. */
    private static final class Packer implements UnaryOperator<Buffer> {
        private final @Nullable Buffer target;
        private final int alignment;
        private long end;

        Packer(@Nullable Buffer target, int alignment) {
            this.target = target;
            this.alignment = alignment;
        }

        @Override
        public Buffer apply(Buffer source) {
            long start = (end + alignment - 1) & -alignment;
            end = start + source.size();
            if (target == null) {
                return source;
            }
            Raw.copy(source.address(), target.address() + start, source.size());
            return target.slice(start, source.size());
        }
    }
}

package dev.gatun.store;

import dev.gatun.column.Bits;
import dev.gatun.column.Selection;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.RefCounted;
import dev.gatun.memory.Scratch;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Some rows of a table, encoded, in one block of memory. Immutable. */
public final class Chunk extends RefCounted {
    private static final int CACHE_LINE = 64;

    private final Object origin;
    private final int rows;
    private final Buffer memory;
    private final List<StoredColumn> columns;
    private final List<Bounds> bounds;
    private final long textBytes;
    /** A bitmap of the rows that are not deleted, if any is. */
    private final @Nullable Buffer live;

    private final int liveRows;

    /** Copies {@code encoded}, and retains its dictionaries. */
    Chunk(int rows, List<Encoded> encoded, long textBytes, MemoryPool pool) {
        int alignment = rows < CACHE_LINE ? Long.BYTES : CACHE_LINE;
        Packer measure = new Packer(null, alignment);
        encoded.forEach(part -> part.column().moved(measure));
        this.origin = new Object();
        this.rows = rows;
        this.memory = pool.allocate(measure.end);
        Packer copy = new Packer(memory, alignment);
        this.columns = encoded.stream().map(part -> part.column().moved(copy)).toList();
        this.bounds = encoded.stream().map(Encoded::bounds).toList();
        this.textBytes = textBytes;
        this.live = null;
        this.liveRows = rows;
        forEachDictionary(Dictionary::retain);
    }

    private Chunk(Chunk stored, Buffer live) {
        this.origin = stored.origin;
        this.rows = stored.rows;
        this.memory = stored.memory;
        this.columns = stored.columns;
        this.bounds = stored.bounds;
        this.textBytes = stored.textBytes;
        this.live = live;
        this.liveRows = Bits.count(live.address(), rows);
        memory.retain();
        live.retain();
        forEachDictionary(Dictionary::retain);
    }

    /** The same stored rows, of which only those set in {@code bitmap} are live. The caller must release it. */
    Chunk keeping(Buffer bitmap) {
        return new Chunk(this, bitmap);
    }

    /** A bitmap of the live rows, to strike more from. */
    Buffer copyOfLive(Scratch scratch) {
        return live == null ? Bits.filled(rows, true, scratch) : Bits.and(live, live, rows, scratch);
    }

    /** Equal for the chunks that have the same stored rows. It keeps none of them alive. */
    public Object origin() {
        return origin;
    }

    boolean isLive(int row) {
        return live == null || Bits.get(live.address(), row);
    }

    /** Deleted ones too. */
    public int rows() {
        return rows;
    }

    public int liveRows() {
        return liveRows;
    }

    /** Its size in memory, without the dictionaries that it shares. */
    public long bytes() {
        return memory.size();
    }

    /** About how much memory its strings take when decoded. */
    public long textBytes() {
        return textBytes;
    }

    /** Holds for deleted rows too. */
    public Bounds bounds(int column) {
        return bounds.get(column);
    }

    StoredColumn column(int index) {
        return columns.get(index);
    }

    Selection liveAmong(int offset, int count, Scratch scratch) {
        return live == null
                ? Selection.all(count, scratch)
                : Selection.of(StoredColumn.bitSlice(live, offset, count, scratch), count, scratch);
    }

    @Override
    protected void free() {
        memory.release();
        if (live != null) {
            live.release();
        }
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

package dev.gatun.arrow.array;

import dev.gatun.column.ColumnBuilder;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.RefCounted;
import dev.gatun.memory.Scratch;
import dev.gatun.type.Type;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * The entries of an Arrow dictionary, decoded once, when first needed, for all the batches that use them. Deltas
 * make it grow; a replacement is another dictionary. Thread-safe.
 */
public final class Dictionary extends RefCounted {
    /** A dictionary as one record batch knows it: later entries are out of that batch's range. */
    public record Version(Dictionary dictionary, int size) {}

    private record Part(ArrayHandle handle, int start, int end) {}

    private final Type type;
    private final MemoryPool pool;
    private final Queue<Part> undecoded = new ArrayDeque<>();
    private @Nullable ColumnBuilder builder;
    private @Nullable FlatColumn entries;
    private int capacity;
    private int size;

    public Dictionary(Type type, MemoryPool pool) {
        this.type = type;
        this.pool = pool;
    }

    /** Appends the rows of {@code handle} from {@code start} up to {@code end}, and retains it until they are read. */
    public synchronized void add(ArrayHandle handle, int start, int end) {
        if (end - start > Integer.MAX_VALUE - size) {
            throw new GatunException(ErrorCode.LIMIT_EXCEEDED, "a dictionary has 2^31 entries or more");
        }
        if (start < end) {
            handle.retain();
            undecoded.add(new Part(handle, start, end));
            size += end - start;
        }
    }

    public synchronized Version version() {
        return new Version(this, size);
    }

    /** Decodes what has been added, and lets go of its arrays. The result is borrowed until the next addition. */
    public synchronized FlatColumn decode() {
        if (entries == null || !undecoded.isEmpty()) {
            try (Scratch scratch = new Scratch(pool)) {
                ColumnBuilder target = builderWithRoom(scratch);
                for (Part part = undecoded.peek(); part != null; part = undecoded.peek()) {
                    int count = part.end() - part.start();
                    Selection all = Selection.all(count, scratch);
                    target.append(ArrayDecoder.decode(part.handle().array(), part.start(), all, scratch), all, scratch);
                    scratch.reset();
                    undecoded.remove().handle().release();
                }
                entries = target.column();
            }
        }
        return entries;
    }

    /** The entries, alive until {@code scratch} is reset. */
    synchronized FlatColumn lend(Scratch scratch) {
        FlatColumn lent = decode();
        lent.retain();
        return scratch.hold(lent);
    }

    @Override
    protected synchronized void free() {
        undecoded.forEach(part -> part.handle().release());
        if (builder != null) {
            builder.close();
        }
    }

    private ColumnBuilder builderWithRoom(Scratch scratch) {
        ColumnBuilder full = builder;
        if (full != null && size <= capacity) {
            return full;
        }
        // Doubling keeps a long run of small deltas linear.
        int grown = Math.clamp(2L * capacity, size, Integer.MAX_VALUE);
        ColumnBuilder larger = new ColumnBuilder(type, Layout.of(type), grown, pool);
        if (full != null) {
            try {
                larger.append(full.column(), Selection.all(full.column().size(), scratch), scratch);
            } catch (RuntimeException | Error failure) {
                larger.close();
                throw failure;
            }
            full.close();
        }
        entries = null;
        builder = larger;
        capacity = grown;
        return larger;
    }
}

package dev.gatun.column;

import dev.gatun.memory.Buffer;
import dev.gatun.memory.Heap;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Scratch;
import dev.gatun.type.Type;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Copies the selected rows of many columns end to end into one, at a chosen layout and with a fixed capacity. */
public final class ColumnBuilder implements AutoCloseable {
    private final Type type;
    private final Layout layout;
    private final int capacity;
    private final MemoryPool pool;
    private final Buffer data;
    private final Heap strings;
    private @Nullable Buffer validity;
    private int size;

    public ColumnBuilder(Type type, Layout layout, int capacity, MemoryPool pool) {
        this.type = type;
        this.layout = layout;
        this.capacity = capacity;
        this.pool = pool;
        this.data = pool.allocate(layout.bytes(capacity));
        this.strings = new Heap(pool);
    }

    /** Copies the selected rows, and the bytes of their strings, so that nothing of the source stays pinned. */
    public void append(Column column, Selection selection, Scratch scratch) {
        int count = selection.count();
        Objects.checkFromIndexSize(size, count, capacity);
        FlatColumn flat = column instanceof FlatColumn stored && stored.layout() == layout
                ? stored
                : Widths.convert(Flatten.toLane(column, selection, scratch), layout, selection, scratch);
        long end = data.address() + (long) size * layout.width();
        if (layout == Layout.BIT) {
            appendBits(flat.data(), selection, data, scratch);
        } else {
            Flatten.compact(layout, flat.address(), selection, end);
        }
        if (flat.validity() != null) {
            if (validity == null) {
                validity = pool.allocate(Bits.bytes(capacity)).fill(-1);
            }
            appendBits(flat.validity(), selection, validity, scratch);
        }
        if (layout == Layout.VIEW) {
            ownStrings(end, count);
        }
        size += count;
    }

    /** The rows so far, borrowed from this builder: retain the column to keep it past {@link #close}. */
    public FlatColumn column() {
        return new FlatColumn(type, layout, size, data, validity, strings);
    }

    long stringBytes() {
        return strings.bytes();
    }

    public long bytes() {
        return data.size() + strings.bytes();
    }

    @Override
    public void close() {
        column().release();
    }

    private void appendBits(Buffer bits, Selection selection, Buffer target, Scratch scratch) {
        long dense = bits.address();
        if (!selection.isAll()) {
            dense = scratch.allocate(Bits.bytes(selection.count())).address();
            Bits.gather(bits.address(), selection.rows(), selection.count(), dense);
        }
        Bits.copy(dense, 0, target.address(), size, selection.count());
    }

    private void ownStrings(long views, int count) {
        Buffer valid = validity;
        for (int i = 0; i < count; i++) {
            if (valid == null || Bits.get(valid.address(), size + i)) {
                Views.own(views + 16L * i, strings);
            }
        }
    }
}

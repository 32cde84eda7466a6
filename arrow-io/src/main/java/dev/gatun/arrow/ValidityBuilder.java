package dev.gatun.arrow;

import dev.gatun.column.Bits;
import dev.gatun.column.Selection;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Scratch;
import org.jspecify.annotations.Nullable;

/** Collects a column's validity, from the first batch that has one. */
final class ValidityBuilder implements AutoCloseable {
    private final GrowingBuffer bits;

    ValidityBuilder(int capacity, MemoryPool pool) {
        bits = new GrowingBuffer(Bits.bytes(capacity), pool);
    }

    /** Puts the selected rows after the first {@code size}. */
    void append(@Nullable Buffer validity, Selection selection, int size, Scratch scratch) {
        boolean first = bits.buffer() == null;
        if (first && validity == null) {
            return;
        }
        int count = selection.count();
        long target = bits.reserve(Bits.bytes((long) size + count));
        if (first) {
            Bits.setRange(target, 0, size);
        }
        Buffer dense = Bits.take(validity, selection.rows(), count, scratch);
        if (dense == null) {
            Bits.setRange(target, size, size + count);
        } else {
            Bits.copy(dense.address(), 0, target, size, count);
        }
    }

    @Nullable
    Buffer bits() {
        return bits.buffer();
    }

    @Override
    public void close() {
        bits.close();
    }
}

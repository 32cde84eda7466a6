package dev.gatun.arrow;

import static java.util.Objects.requireNonNull;

import dev.gatun.arrow.array.ArrowArray;
import dev.gatun.arrow.ipc.TypeWriter;
import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.ColumnBuilder;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.Lane;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects one column of an {@link ArrowBlock}. */
sealed interface OutputBuilder extends AutoCloseable {
    static OutputBuilder of(Type type, int capacity, MemoryPool pool) {
        if (type == PrimitiveType.NULL) {
            return new Nulls();
        }
        return type.lane() == Lane.VIEW ? new Strings(type, capacity, pool) : new Fixed(type, capacity, pool);
    }

    /** @param stringBytes the length of the selected strings together */
    void append(Batch batch, int column, Selection selection, long stringBytes, Scratch scratch);

    /** The {@code rows} appended, alive while both this builder is open and {@code scratch} is not reset. */
    OutputColumn finish(int rows, Scratch scratch);

    @Override
    void close();

    /** The first {@code bytes}; a copy if they are few, so that a small block does not pin large buffers. */
    private static Buffer trim(Buffer buffer, long bytes, Scratch scratch) {
        Buffer used = buffer.slice(0, bytes);
        return bytes < buffer.size() / 8 ? ArrowArray.copy(used, scratch) : used;
    }

    private static Buffer trimBits(Buffer bits, int rows, Scratch scratch) {
        long last = bits.address() + Bits.bytes(rows) - Long.BYTES;
        Raw.putLong(last, Raw.getLong(last) & (-1L >>> -rows));
        return trim(bits, Bits.bytes(rows), scratch);
    }

    private static OutputColumn column(
            Type type, int rows, @Nullable Buffer validity, List<Buffer> buffers, Scratch scratch) {
        int nulls = validity == null ? 0 : rows - Bits.count(validity.address(), rows);
        Buffer kept = validity == null || nulls == 0 ? null : trimBits(validity, rows, scratch);
        return new OutputColumn(type, TypeWriter.layout(type), nulls, kept, buffers);
    }

    record Nulls() implements OutputBuilder {
        @Override
        public void append(Batch batch, int column, Selection selection, long stringBytes, Scratch scratch) {}

        @Override
        public OutputColumn finish(int rows, Scratch scratch) {
            return new OutputColumn(PrimitiveType.NULL, Layout.of(PrimitiveType.NULL), rows, null, List.of());
        }

        @Override
        public void close() {}
    }

    final class Fixed implements OutputBuilder {
        private final ColumnBuilder builder;

        Fixed(Type type, int capacity, MemoryPool pool) {
            builder = new ColumnBuilder(type, TypeWriter.layout(type), capacity, pool);
        }

        @Override
        public void append(Batch batch, int column, Selection selection, long stringBytes, Scratch scratch) {
            builder.append(batch.column(column), selection, scratch);
        }

        @Override
        public OutputColumn finish(int rows, Scratch scratch) {
            FlatColumn built = builder.column();
            if (built.validity() != null) {
                zero(built, Selection.all(rows, scratch).andNot(built.validity(), scratch), scratch);
            }
            Buffer data = built.layout() == Layout.BIT
                    ? trimBits(built.data(), rows, scratch)
                    : trim(built.data(), built.layout().bytes(rows), scratch);
            return column(built.type(), rows, built.validity(), List.of(data), scratch);
        }

        @Override
        public void close() {
            builder.close();
        }

        /** Null slots hold whatever the pool's memory held before, which must not leave the engine. */
        private static void zero(FlatColumn column, Selection nulls, Scratch scratch) {
            int width = column.layout().width();
            if (width == 0) {
                long rows = nulls.rows();
                for (int i = 0; i < nulls.count(); i++) {
                    Bits.put(column.address(), Selection.row(rows, i), 0);
                }
            } else {
                Flatten.copyRows(width, scratch.allocate(width).fill(0).address(), true, nulls, column.address());
            }
        }
    }

    final class Strings implements OutputBuilder {
        private final Type type;
        private final int capacity;
        private final MemoryPool pool;
        private final Buffer offsets;
        private @Nullable Buffer data;
        private @Nullable Buffer validity;
        private int size;
        private int bytes;

        Strings(Type type, int capacity, MemoryPool pool) {
            this.type = type;
            this.capacity = capacity;
            this.pool = pool;
            this.offsets = pool.allocate(4L * (capacity + 1));
            Raw.putInt(offsets.address(), 0);
        }

        /** The length of the selected strings of a column of views. */
        static long measure(FlatColumn column, Selection selection, Scratch scratch) {
            Selection defined = selection.and(column.validity(), scratch);
            long rows = defined.rows();
            long views = column.address();
            long total = 0;
            for (int i = 0; i < defined.count(); i++) {
                total += Views.length(views + 16L * Selection.row(rows, i));
            }
            return total;
        }

        @Override
        public void append(Batch batch, int column, Selection selection, long stringBytes, Scratch scratch) {
            FlatColumn flat = batch.flat(column);
            int count = selection.count();
            long rows = selection.rows();
            long valid = flat.validity() == null ? 0 : flat.validity().address();
            long target = reserve(bytes + stringBytes, size + count);
            long ends = offsets.address() + 4L * (size + 1);
            long views = flat.address();
            int end = bytes;
            for (int i = 0; i < count; i++) {
                long row = Selection.row(rows, i);
                if (valid == 0 || Bits.get(valid, row)) {
                    end += copy(views + 16 * row, target + end);
                }
                Raw.putInt(ends + 4L * i, end);
            }
            if (valid != 0) {
                if (validity == null) {
                    validity = pool.allocate(Bits.bytes(capacity)).fill(-1);
                }
                long dense = scratch.allocate(Bits.bytes(count)).address();
                Bits.gather(valid, rows, count, dense);
                Bits.copy(dense, 0, validity.address(), size, count);
            }
            bytes = end;
            size += count;
        }

        @Override
        public OutputColumn finish(int rows, Scratch scratch) {
            List<Buffer> buffers =
                    List.of(trim(offsets, 4L * (rows + 1), scratch), trim(requireNonNull(data), bytes, scratch));
            return column(type, rows, validity, buffers, scratch);
        }

        @Override
        public void close() {
            offsets.release();
            if (data != null) {
                data.release();
            }
            if (validity != null) {
                validity.release();
            }
        }

        /** Returns the length. Writes all 12 bytes of a short string, into the buffer's padding at worst. */
        private static int copy(long view, long to) {
            int length = Views.length(view);
            if (length <= Views.MAX_INLINE) {
                Raw.putLong(to, Raw.getLong(view + 4));
                Raw.putInt(to + 8, Raw.getInt(view + 12));
            } else {
                Raw.copy(Raw.getLong(view + 8), to, length);
            }
            return length;
        }

        /** Makes room for the {@code needed} bytes of {@code rows}, and for more like them. */
        private long reserve(long needed, int rows) {
            Buffer full = data;
            if (full != null && needed <= full.size()) {
                return full.address();
            }
            long expected = Math.min(needed * capacity / rows * 9 / 8, 16 * needed);
            data = pool.allocate(
                    Math.max(needed, Math.min(Math.max(expected, 2L * bytes), ArrowSink.blockBytes(pool))));
            if (full != null) {
                Raw.copy(full.address(), data.address(), bytes);
                full.release();
            }
            return data.address();
        }
    }
}

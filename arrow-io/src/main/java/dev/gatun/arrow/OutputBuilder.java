package dev.gatun.arrow;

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
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.Lane;
import dev.gatun.type.NestedType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects one column of an {@link ArrowBlock}. */
interface OutputBuilder extends AutoCloseable {
    /** Allocates nothing yet. {@code capacity} is how many rows to expect; elements of lists may be more. */
    static OutputBuilder of(Type type, int capacity, MemoryPool pool) {
        if (type == PrimitiveType.NULL) {
            return new Nulls();
        }
        if (type instanceof NestedType nested) {
            return new NestedBuilder(nested, capacity, pool);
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
    static Buffer trim(Buffer buffer, long bytes, Scratch scratch) {
        Buffer used = buffer.slice(0, bytes);
        return bytes < buffer.size() / 8 ? ArrowArray.copy(used, scratch) : used;
    }

    private static Buffer trimBits(Buffer bits, int rows, Scratch scratch) {
        if (rows == 0) {
            return scratch.allocate(0);
        }
        long last = bits.address() + Bits.bytes(rows) - Long.BYTES;
        Raw.putLong(last, Raw.getLong(last) & (-1L >>> -rows));
        return trim(bits, Bits.bytes(rows), scratch);
    }

    static OutputColumn column(
            Type type,
            int rows,
            @Nullable Buffer validity,
            List<Buffer> buffers,
            List<OutputColumn> children,
            Scratch scratch) {
        int nulls = validity == null ? 0 : rows - Bits.count(validity.address(), rows);
        Buffer kept = validity == null || nulls == 0 ? null : trimBits(validity, rows, scratch);
        return new OutputColumn(type, TypeWriter.layout(type), rows, nulls, kept, buffers, children);
    }

    record Nulls() implements OutputBuilder {
        @Override
        public void append(Batch batch, int column, Selection selection, long stringBytes, Scratch scratch) {}

        @Override
        public OutputColumn finish(int rows, Scratch scratch) {
            return new OutputColumn(
                    PrimitiveType.NULL, Layout.of(PrimitiveType.NULL), rows, rows, null, List.of(), List.of());
        }

        @Override
        public void close() {}
    }

    final class Fixed implements OutputBuilder {
        private final Type type;
        private final MemoryPool pool;
        private @Nullable ColumnBuilder builder;
        private int capacity;
        private int size;

        Fixed(Type type, int capacity, MemoryPool pool) {
            this.type = type;
            this.capacity = capacity;
            this.pool = pool;
        }

        @Override
        public void append(Batch batch, int column, Selection selection, long stringBytes, Scratch scratch) {
            withRoom(size + selection.count(), scratch).append(batch.column(column), selection, scratch);
            size += selection.count();
        }

        private ColumnBuilder withRoom(int rows, Scratch scratch) {
            ColumnBuilder full = builder;
            if (full != null && rows <= capacity) {
                return full;
            }
            capacity = Math.clamp(full == null ? capacity : 2L * capacity, rows, Integer.MAX_VALUE);
            builder = new ColumnBuilder(type, TypeWriter.layout(type), capacity, pool);
            if (full != null) {
                try (full) {
                    builder.append(full.column(), Selection.all(size, scratch), scratch);
                }
            }
            return builder;
        }

        @Override
        public OutputColumn finish(int rows, Scratch scratch) {
            FlatColumn built = withRoom(rows, scratch).column();
            if (built.validity() != null) {
                zero(built, Selection.all(rows, scratch).andNot(built.validity(), scratch), scratch);
            }
            Buffer data = built.layout() == Layout.BIT
                    ? trimBits(built.data(), rows, scratch)
                    : trim(built.data(), built.layout().bytes(rows), scratch);
            return column(built.type(), rows, built.validity(), List.of(data), List.of(), scratch);
        }

        @Override
        public void close() {
            if (builder != null) {
                builder.close();
            }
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
        private final GrowingBuffer offsets;
        private final GrowingBuffer data;
        private final ValidityBuilder validity;
        private int size;
        private int bytes;

        Strings(Type type, int capacity, MemoryPool pool) {
            this.type = type;
            this.capacity = capacity;
            this.pool = pool;
            this.offsets = new GrowingBuffer(4L * capacity + 4, pool);
            this.data = new GrowingBuffer(0, pool);
            this.validity = new ValidityBuilder(capacity, pool);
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
            long ends = offsets.reserve(4L * (size + count + 1)) + 4L * (size + 1);
            Raw.putInt(ends - 4, bytes);
            long views = flat.address();
            int end = bytes;
            for (int i = 0; i < count; i++) {
                long row = Selection.row(rows, i);
                if (valid == 0 || Bits.get(valid, row)) {
                    end += copy(views + 16 * row, target + end);
                }
                Raw.putInt(ends + 4L * i, end);
            }
            validity.append(flat.validity(), selection, size, scratch);
            bytes = end;
            size += count;
        }

        @Override
        public OutputColumn finish(int rows, Scratch scratch) {
            List<Buffer> buffers = List.of(offsets.offsets(rows, scratch), data.first(bytes, scratch));
            return column(type, rows, validity.bits(), buffers, List.of(), scratch);
        }

        @Override
        public void close() {
            offsets.close();
            data.close();
            validity.close();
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
            if (needed > Integer.MAX_VALUE) {
                throw new GatunException(ErrorCode.LIMIT_EXCEEDED, "the strings of one row exceed 2 GB");
            }
            long expected = Math.min(needed * capacity / rows * 9 / 8, 16 * needed);
            return data.reserve(needed, Math.min(Math.max(expected, 2L * bytes), ArrowSink.blockBytes(pool)));
        }
    }
}

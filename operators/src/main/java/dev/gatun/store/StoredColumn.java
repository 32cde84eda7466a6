package dev.gatun.store;

import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.ConstantColumn;
import dev.gatun.column.DictionaryColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.Type;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One column of a chunk, in the form that it rests in. The chunk holds its memory. */
sealed interface StoredColumn {
    /** The rows from {@code offset}, as many as {@code rows} spans, and defined for those that it selects. */
    Column read(int offset, Selection rows, ChunkReader reader, Scratch scratch);

    /** The same column, in the buffers that {@code move} gives for its own. */
    StoredColumn moved(UnaryOperator<Buffer> move);

    /** About how many bytes reading it touches. */
    long bytes();

    /** Numbers at their narrowest width, or bits. */
    record Plain(FlatColumn values) implements StoredColumn {
        @Override
        public Column read(int offset, Selection rows, ChunkReader reader, Scratch scratch) {
            return slice(values, offset, rows.size(), scratch);
        }

        @Override
        public StoredColumn moved(UnaryOperator<Buffer> move) {
            return new Plain(moveAll(values, move));
        }

        @Override
        public long bytes() {
            return values.layout().bytes(values.size());
        }
    }

    /** One number, or null, for every row: the first of {@code value}, which is in lane form. */
    record Constant(FlatColumn value) implements StoredColumn {
        @Override
        public Column read(int offset, Selection rows, ChunkReader reader, Scratch scratch) {
            return new ConstantColumn(value, rows.size());
        }

        @Override
        public StoredColumn moved(UnaryOperator<Buffer> move) {
            return new Constant(moveAll(value, move));
        }

        @Override
        public long bytes() {
            return 0;
        }
    }

    /** Strings as narrow codes. */
    record Coded(FlatColumn codes, Dictionary dictionary) implements StoredColumn {
        @Override
        public Column read(int offset, Selection rows, ChunkReader reader, Scratch scratch) {
            return new DictionaryColumn(slice(codes, offset, rows.size(), scratch), reader.entries(dictionary));
        }

        @Override
        public StoredColumn moved(UnaryOperator<Buffer> move) {
            return new Coded(moveAll(codes, move), dictionary);
        }

        @Override
        public long bytes() {
            return codes.layout().bytes(codes.size());
        }
    }

    /**
     * Strings end to end.
     *
     * @param offsets one more than there are rows, of {@code width} bytes each
     */
    record Packed(
            Type type,
            Buffer offsets,
            int width,
            Buffer text,
            @Nullable Buffer validity) implements StoredColumn {
        @Override
        public Column read(int offset, Selection rows, ChunkReader reader, Scratch scratch) {
            int size = rows.size();
            Buffer views = scratch.allocate(Layout.VIEW.bytes(size));
            view(offsets.address() + (long) width * offset, rows.rowsUnlessAll(), rows.count(), views.address());
            return new FlatColumn(type, Layout.VIEW, size, views, validitySlice(validity, offset, size, scratch), text);
        }

        @Override
        public StoredColumn moved(UnaryOperator<Buffer> move) {
            return new Packed(
                    type, move.apply(offsets), width, move.apply(text), validity == null ? null : move.apply(validity));
        }

        @Override
        public long bytes() {
            return offsets.size() + text.size();
        }

        private void view(long starts, long rows, int count, long views) {
            long bytes = text.address();
            boolean narrow = width == Integer.BYTES;
            for (int i = 0; i < count; i++) {
                long row = Selection.rowOrIndex(rows, i);
                long start = narrow ? Raw.getInt(starts + 4 * row) : Raw.getLong(starts + 8 * row);
                long end = narrow ? Raw.getInt(starts + 4 * row + 4) : Raw.getLong(starts + 8 * row + 8);
                Views.writePadded(views + 16 * row, bytes + start, (int) (end - start));
            }
        }
    }

    private static FlatColumn moveAll(FlatColumn column, UnaryOperator<Buffer> move) {
        Buffer validity = column.validity();
        return new FlatColumn(
                column.type(),
                column.layout(),
                column.size(),
                move.apply(column.data().slice(0, column.layout().bytes(column.size()))),
                validity == null ? null : move.apply(validity.slice(0, Bits.bytes(column.size()))));
    }

    private static FlatColumn slice(FlatColumn column, int offset, int size, Scratch scratch) {
        Layout layout = column.layout();
        Buffer data = layout == Layout.BIT
                ? bitSlice(column.data(), offset, size, scratch)
                : column.data().slice(layout.bytes(offset), layout.bytes(size));
        return new FlatColumn(
                column.type(), layout, size, data, validitySlice(column.validity(), offset, size, scratch));
    }

    private static @Nullable Buffer validitySlice(@Nullable Buffer validity, int offset, int size, Scratch scratch) {
        return validity == null ? null : bitSlice(validity, offset, size, scratch);
    }

    static Buffer bitSlice(Buffer bits, int offset, int size, Scratch scratch) {
        if (offset % Long.SIZE == 0) {
            return bits.slice(offset / Byte.SIZE, Bits.bytes(size));
        }
        Buffer copy = scratch.allocate(Bits.bytes(size));
        Bits.copy(bits.address(), offset, copy.address(), 0, size);
        return copy;
    }
}

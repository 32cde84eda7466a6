package dev.gatun.sort;

import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.DictionaryColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Layout;
import dev.gatun.column.Nested;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import java.util.ArrayList;
import java.util.List;

/** Rows in order, with their strings in that order too. A column is in lane form, or a dictionary whose codes are. */
record SortedRun(int size, List<Column> columns) implements Retained {
    /** A copy of the rows at {@code count} int row numbers, which the caller must release. */
    static SortedRun copyOf(Batch batch, long rows, int count, MemoryPool pool) {
        // A scratch of its own has no oversized blocks to reuse.
        try (Scratch scratch = new Scratch(pool)) {
            List<Column> columns = new ArrayList<>();
            for (int index = 0; index < batch.width(); index++) {
                Column stored = Nested.isOpen(batch.column(index)) ? batch.flat(index) : batch.column(index);
                Column column = take(stored, rows, count, scratch);
                columns.add(column instanceof FlatColumn flat ? ownStrings(flat, scratch) : column);
            }
            SortedRun copy = new SortedRun(count, columns);
            copy.retain();
            return copy;
        }
    }

    /** The rows at {@code count} int row numbers, of a column of a run's form. Strings stay where they are. */
    static Column take(Column column, long rows, int count, Scratch scratch) {
        return column instanceof DictionaryColumn encoded
                ? new DictionaryColumn(Flatten.take(encoded.codes(), rows, count, scratch), encoded.dictionary())
                : Flatten.take((FlatColumn) column, rows, count, scratch);
    }

    /** Lends the rows from {@code start} up to {@code end}, uncopied. */
    Batch lend(int start, int end, Scratch scratch) {
        Batch.Loader loader = (column, _, _) -> slice(column, start, end, scratch);
        return new Batch(columns.size(), Selection.all(end - start, scratch), loader, scratch);
    }

    Column slice(int column, int start, int end, Scratch scratch) {
        return SortedBlock.slice(columns.get(column), start, end, scratch);
    }

    @Override
    public void retain() {
        columns.forEach(Column::retain);
    }

    @Override
    public void release() {
        columns.forEach(Column::release);
    }

    private static FlatColumn ownStrings(FlatColumn column, Scratch scratch) {
        if (column.layout() != Layout.VIEW) {
            return column;
        }
        long bytes = outlineBytes(column);
        if (bytes == 0) {
            return column.withStrings(Retained.NOTHING);
        }
        Buffer strings = scratch.allocate(bytes);
        moveStrings(column.address(), column.size(), strings.address());
        return column.withStrings(strings);
    }

    /** The size of the strings that are not inline. Empties the views of nulls. */
    private static long outlineBytes(FlatColumn column) {
        long bytes = 0;
        for (int row = 0; row < column.size(); row++) {
            if (column.isNull(row)) {
                Raw.putLong(column.address(row), 0);
            }
            int length = Views.length(column.address(row));
            bytes += length & ((Views.MAX_INLINE - length) >> 31);
        }
        return bytes;
    }

    private static void moveStrings(long views, int count, long to) {
        long next = to;
        for (int row = 0; row < count; row++) {
            long view = views + (long) Views.BYTES * row;
            int length = Views.length(view);
            if (length > Views.MAX_INLINE) {
                copyPadded(Raw.getLong(view + 8), next, length);
                Raw.putLong(view + 8, next);
                next += length;
            }
        }
    }

    /** Between pooled buffers, whose padding allows a fixed length that no branch has to guess. */
    private static void copyPadded(long from, long to, int length) {
        if (length > Buffer.PADDING) {
            Raw.copy(from, to, length);
            return;
        }
        copyFourWords(from, to);
        if (length > 32) {
            copyFourWords(from + 32, to + 32);
        }
    }

    private static void copyFourWords(long from, long to) {
        Raw.putLong(to, Raw.getLong(from));
        Raw.putLong(to + 8, Raw.getLong(from + 8));
        Raw.putLong(to + 16, Raw.getLong(from + 16));
        Raw.putLong(to + 24, Raw.getLong(from + 24));
    }
}

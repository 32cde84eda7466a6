package dev.gatun.sort;

import static java.util.Objects.requireNonNull;

import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.ColumnBuilder;
import dev.gatun.column.DictionaryColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Scratch;
import dev.gatun.type.Lane;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Collects rows in one growing batch, to be sorted. A column of strings stays a column of codes for as long as it
 * comes with the same dictionary.
 */
final class RowBuffer implements AutoCloseable {
    private static final int GROWTH = 4;

    private final MemoryPool pool;
    private final List<Part> parts = new ArrayList<>();
    private int capacity;
    private int size;

    RowBuffer(MemoryPool pool) {
        this.pool = pool;
    }

    /** The bytes that a row of these columns takes, without those of its strings. */
    static long rowBytes(Stream<Column> columns) {
        return Math.max(
                1, columns.mapToLong(column -> Layout.of(column.type()).width()).sum());
    }

    /** @param mostRows beyond which it need not grow ahead of need */
    void append(Batch batch, int mostRows, Scratch scratch) {
        int needed = size + batch.selection().count();
        boolean grows = needed > capacity;
        if (grows) {
            capacity = Math.max(needed, Math.min(GROWTH * capacity, mostRows));
        }
        for (int column = 0; column < batch.width(); column++) {
            if (column == parts.size()) {
                parts.add(new Part());
            }
            parts.get(column).append(batch, column, grows, scratch);
        }
        size = needed;
    }

    int size() {
        return size;
    }

    long bytes() {
        return parts.stream().mapToLong(part -> part.builder().bytes()).sum();
    }

    /** The rows so far, until this buffer next changes. */
    Batch lend(Scratch scratch) {
        return Batch.of(parts.stream().map(Part::column).toList(), Selection.all(size, scratch), scratch);
    }

    /** Drops the rows. The buffer can then be filled again. */
    @Override
    public void close() {
        parts.forEach(Part::close);
        parts.clear();
        size = 0;
    }

    private final class Part {
        private @Nullable ColumnBuilder builder;
        private @Nullable FlatColumn dictionary;

        @SuppressWarnings("ReferenceEquality") // Codes hold within one dictionary object.
        void append(Batch batch, int index, boolean grows, Scratch scratch) {
            Column column = batch.column(index);
            DictionaryColumn coded = column instanceof DictionaryColumn encoded
                            && column.type().lane() == Lane.VIEW
                            && (builder == null || encoded.dictionary() == dictionary)
                    ? encoded
                    : null;
            if (builder == null || grows || (coded == null && dictionary != null)) {
                rebuild(column.type(), coded == null ? null : coded.dictionary(), scratch);
            }
            builder().append(coded == null ? batch.flat(index) : coded.codes(), batch.selection(), scratch);
        }

        ColumnBuilder builder() {
            return requireNonNull(builder);
        }

        Column column() {
            FlatColumn built = builder().column();
            return dictionary == null ? built : new DictionaryColumn(built, dictionary);
        }

        void close() {
            if (builder != null) {
                column().release();
            }
        }

        private void rebuild(Type type, @Nullable FlatColumn entries, Scratch scratch) {
            Type stored = entries == null ? type : PrimitiveType.INTEGER;
            ColumnBuilder fresh = new ColumnBuilder(stored, Layout.of(stored), capacity, pool);
            Column old = builder == null ? null : scratch.hold(column());
            builder = fresh;
            dictionary = entries;
            if (entries != null) {
                entries.retain();
            }
            if (old != null) {
                Column rows = entries != null && old instanceof DictionaryColumn encoded ? encoded.codes() : old;
                fresh.append(rows, Selection.all(size, scratch), scratch);
            }
        }
    }
}

package dev.gatun.parquet.page;

import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.ConstantColumn;
import dev.gatun.column.DictionaryColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Joins the stretches of one column that come from different pages. Rows that no piece covers are undefined. */
final class Pieces {
    private record Piece(int start, Column column, Selection defined) {}

    private final List<Piece> pieces = new ArrayList<>(2);

    /** @param column flat, codes of the same dictionary as any other piece's, or a constant null */
    void add(int start, @Nullable Column column, Selection defined) {
        if (column != null) {
            pieces.add(new Piece(start, column, defined));
        }
    }

    /** Null if there are no pieces. Codes stay codes unless some page has fallen back to plain values. */
    @Nullable
    Column join(int size, Scratch scratch) {
        if (pieces.isEmpty()) {
            return null;
        }
        Column first = pieces.getFirst().column;
        if (first.size() == size) {
            return first;
        }
        List<Column> stored = pieces.stream()
                .map(Piece::column)
                .filter(column -> !(column instanceof ConstantColumn))
                .toList();
        if (stored.isEmpty()) {
            return new ConstantColumn(((ConstantColumn) first).value(), size);
        }
        if (stored.stream().allMatch(DictionaryColumn.class::isInstance)) {
            DictionaryColumn sample = (DictionaryColumn) stored.getFirst();
            FlatColumn codes = copy(sample.codes(), size, piece -> ((DictionaryColumn) piece.column).codes(), scratch);
            return new DictionaryColumn(codes, sample.dictionary());
        }
        if (stored.getFirst() instanceof FlatColumn sample
                && stored.stream()
                        .allMatch(column -> column instanceof FlatColumn flat && flat.layout() == sample.layout())) {
            return copy(sample, size, piece -> (FlatColumn) piece.column, scratch);
        }
        FlatColumn inLane = FlatColumn.allocate(first.type(), 0, scratch);
        return copy(inLane, size, piece -> Flatten.toLane(piece.column, piece.defined, scratch), scratch);
    }

    /** @param like has the type and layout of what {@code flatten} gives */
    private FlatColumn copy(FlatColumn like, int size, Function<Piece, FlatColumn> flatten, Scratch scratch) {
        Layout layout = like.layout();
        Buffer data = scratch.allocate(layout.bytes(size));
        Buffer validity = null;
        List<Retained> strings = new ArrayList<>();
        for (Piece piece : pieces) {
            int count = piece.column.size();
            FlatColumn flat = piece.column instanceof ConstantColumn ? null : flatten.apply(piece);
            Buffer valid = flat == null ? Bits.filled(count, false, scratch) : flat.validity();
            if (valid != null) {
                validity = validity == null ? Bits.filled(size, true, scratch) : validity;
                Bits.copy(valid.address(), 0, validity.address(), piece.start, count);
            }
            if (flat != null && layout == Layout.BIT) {
                Bits.copy(flat.address(), 0, data.address(), piece.start, count);
            } else if (flat != null) {
                Raw.copy(flat.address(), data.address() + layout.bytes(piece.start), layout.bytes(count));
                strings.add(flat.strings());
            }
        }
        return new FlatColumn(like.type(), layout, size, data, validity, Retained.all(strings));
    }
}

package dev.gatun.sort;

import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.DictionaryColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Loads the columns of some pieces of runs, end to end. Strings stay in the runs. */
record JoinedPieces(SortedRuns runs, List<KeyRanges.Piece> pieces) implements Batch.Loader {
    int size() {
        return Math.toIntExact(pieces.stream().mapToLong(KeyRanges.Piece::size).sum());
    }

    /** All the rows, each column joined when it is asked for. */
    Batch batch(Scratch scratch) {
        return new Batch(runs.list().getFirst().columns().size(), Selection.all(size(), scratch), this, scratch);
    }

    @Override
    public Column load(int column, Selection rows, Scratch scratch) {
        FlatColumn dictionary = sharedDictionary(column);
        Type type = dictionary == null ? stored(pieces.getFirst(), column).type() : PrimitiveType.INTEGER;
        FlatColumn joined = FlatColumn.allocate(type, rows.size(), scratch).withStrings(runs);
        int size = 0;
        try (Scratch perPiece = new Scratch(scratch.pool())) {
            for (KeyRanges.Piece piece : pieces) {
                Column source = stored(piece, column);
                if (source instanceof DictionaryColumn && dictionary == null) {
                    Column slice = runs.list().get(piece.run()).slice(column, piece.start(), piece.end(), perPiece);
                    FlatColumn decoded = Flatten.toLane(slice, Selection.all(piece.size(), perPiece), perPiece);
                    joined = copy(decoded, 0, piece.size(), joined, size, scratch);
                    perPiece.reset();
                } else {
                    FlatColumn flat = source instanceof DictionaryColumn coded ? coded.codes() : (FlatColumn) source;
                    joined = copy(flat, piece.start(), piece.size(), joined, size, scratch);
                }
                size += piece.size();
            }
        }
        return dictionary == null ? joined : new DictionaryColumn(joined, dictionary);
    }

    /** Returns {@code to}, with a validity if it now needs one. */
    private static FlatColumn copy(FlatColumn from, int start, int count, FlatColumn to, int at, Scratch scratch) {
        if (to.layout() == Layout.BIT) {
            Bits.copy(from.address(), start, to.address(), at, count);
        } else {
            Raw.copy(from.address(start), to.address(at), to.layout().bytes(count));
        }
        if (from.validity() == null) {
            return to;
        }
        Buffer validity = to.validity() == null ? Bits.filled(to.size(), true, scratch) : to.validity();
        Bits.copy(from.validity().address(), start, validity.address(), at, count);
        return to.withValidity(validity);
    }

    @SuppressWarnings("ReferenceEquality") // Codes hold within one dictionary object.
    @Nullable
    FlatColumn sharedDictionary(int column) {
        FlatColumn shared = null;
        for (KeyRanges.Piece piece : pieces) {
            if (!(stored(piece, column) instanceof DictionaryColumn coded)
                    || (shared != null && coded.dictionary() != shared)) {
                return null;
            }
            shared = coded.dictionary();
        }
        return shared;
    }

    Column stored(KeyRanges.Piece piece, int column) {
        return runs.list().get(piece.run()).columns().get(column);
    }
}

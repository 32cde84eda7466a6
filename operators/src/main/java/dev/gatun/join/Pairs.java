package dev.gatun.join;

import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.ConstantColumn;
import dev.gatun.column.DictionaryColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.join.index.Marks;
import dev.gatun.join.index.Matches;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.PrimitiveType;
import org.jspecify.annotations.Nullable;

/**
 * Some pairs of a left and a right row, one at each selected row of a batch.
 *
 * @param left each pair's left row as an int, or 0 if that is the pair's own row number
 * @param right each pair's right row as an int, or null if all have {@code onlyRight}
 */
record Pairs(Selection rows, long left, @Nullable FlatColumn right, int onlyRight) {
    /** Gives the candidates for one left batch, never more than a batch at a time. */
    interface Cursor {
        /** Null after the last. */
        @Nullable
        Pairs next(Scratch scratch);

        /** If true, there are no more. If false, there may be. */
        boolean isDone();
    }

    /** For left rows with one match each. While they are most of their batch, they stay where they are. */
    static Pairs ofSingle(Matches found, Selection foundRows, Scratch scratch) {
        boolean inPlace = 2 * found.count() >= foundRows.size();
        FlatColumn right =
                FlatColumn.allocate(PrimitiveType.INTEGER, inPlace ? foundRows.size() : found.count(), scratch);
        long rows = inPlace && !foundRows.isAll() ? found.rows() : 0;
        long matches = found.matches();
        long to = right.address();
        for (int i = 0, count = found.count(); i < count; i++) {
            Raw.putInt(to + 4L * Selection.rowOrIndex(rows, i), Raw.getInt(matches + 8L * i));
        }
        return inPlace
                ? new Pairs(foundRows, 0, right, 0)
                : new Pairs(Selection.all(found.count(), scratch), found.rows(), right, 0);
    }

    Column leftColumn(Batch input, int column, Scratch scratch) {
        return left == 0 ? input.column(column) : Flatten.takeAny(input.column(column), left, rows.size(), scratch);
    }

    /** Strings stay codes into the right side's column, so that they are grouped and computed on once for each. */
    Column rightColumn(FlatColumn column, Selection wanted, Scratch scratch) {
        if (right == null) {
            long row = scratch.allocate(Integer.BYTES).address();
            Raw.putInt(row, onlyRight);
            return new ConstantColumn(Flatten.take(column, row, 1, scratch), rows.size());
        }
        DictionaryColumn codes = new DictionaryColumn(right, column);
        return column.layout() == Layout.VIEW ? codes : Flatten.toLane(codes, wanted, scratch);
    }

    /** Sets the bits of the left rows of {@code kept}, and returns whether any was set already. */
    boolean markLeft(Selection kept, long bitmap) {
        long repeated = 0;
        if (left == 0) {
            for (int start = 0; start < kept.size(); start += 64) {
                long word = Raw.getLong(bitmap + (start >>> 3));
                repeated |= word & kept.word(start);
                Raw.putLong(bitmap + (start >>> 3), word | kept.word(start));
            }
            return repeated != 0;
        }
        long pairs = kept.rows();
        for (int i = 0; i < kept.count(); i++) {
            int row = Selection.row(left, Selection.row(pairs, i));
            repeated |= Bits.bit(bitmap, row);
            Bits.put(bitmap, row, 1);
        }
        return repeated != 0;
    }

    void markRight(Selection kept, Marks marks) {
        if (right == null) {
            marks.mark(onlyRight);
            return;
        }
        long pairs = kept.rows();
        for (int i = 0; i < kept.count(); i++) {
            marks.mark(Selection.row(right.address(), Selection.row(pairs, i)));
        }
    }
}

package dev.gatun.lines;

import dev.gatun.column.Column;
import dev.gatun.column.DictionaryColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Output;
import dev.gatun.column.Selection;
import dev.gatun.kernel.Kernels;
import dev.gatun.key.IntegerKeys;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.PrimitiveType;

/** Dates, counts and rates often span fewer values than a batch has rows, and then each is best written only once. */
final class FewValues {
    private FewValues() {}

    /** A dictionary of all the values in the column's range if those are few, and otherwise the column. */
    static Column encode(Column column, Selection rows, Scratch scratch) {
        if (!(column instanceof FlatColumn) || !IntegerKeys.covers(column.type()) || rows.isEmpty()) {
            return column;
        }
        FlatColumn values = Flatten.toLane(column, rows, scratch);
        FlatColumn defined = Flatten.compact(values.withValidity(null), rows.and(values.validity(), scratch), scratch);
        long least = Kernels.min(defined.layout().width(), defined.address(), defined.size());
        long span = Kernels.max(defined.layout().width(), defined.address(), defined.size()) - least;
        if (defined.size() == 0 || Long.compareUnsigned(span, defined.size() / 2) >= 0) {
            return values;
        }
        FlatColumn entries = FlatColumn.allocate(column.type(), (int) span + 1, scratch);
        Output entry = new Output(entries, scratch);
        for (int code = 0; code <= span; code++) {
            entry.moveTo(code);
            entry.integer(least + code);
        }
        return new DictionaryColumn(codes(values, least, (int) span, scratch), entries);
    }

    private static FlatColumn codes(FlatColumn values, long least, int span, Scratch scratch) {
        FlatColumn codes = FlatColumn.allocate(PrimitiveType.INTEGER, values.size(), scratch);
        boolean wide = IntegerKeys.isWide(values);
        long from = values.address();
        long to = codes.address();
        for (int row = 0; row < values.size(); row++) {
            // Clamped, because a caller's values can change after they are measured.
            int offset = (int) (IntegerKeys.get(wide, from, row) - least);
            Raw.putInt(to + 4L * row, Math.min(offset & Integer.MAX_VALUE, span));
        }
        return codes.withValidity(values.validity());
    }
}

package dev.gatun.evaluate;

import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.DictionaryColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.expression.Expression;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.NestedType;
import dev.gatun.type.PrimitiveType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pure expression of one column of strings, computed once for each entry when that is a dictionary. It is for those
 * that {@link StrictNode} cannot keep encoded step by step: they branch, see nulls or read the column twice.
 */
final class OverEntries implements Node {
    private final int column;
    private final Node node;
    private final PerDictionary results;

    OverEntries(int column, Node node, Scratch lasting) {
        this.column = column;
        this.node = node;
        this.results = new PerDictionary(lasting);
    }

    /** The column that {@code expression} should be computed over, or -1. */
    static int columnOf(Expression expression) {
        List<Expression.Input> reads = new ArrayList<>();
        boolean[] seesNulls = {false};
        boolean unfit = expression.anyMatch(part -> {
            seesNulls[0] |= part instanceof Expression.Coalesce
                    || part instanceof Expression.Case
                    || (part instanceof Expression.ColumnCall call
                            && !call.function().isStrict());
            return part instanceof Expression.Input input
                    ? reads.add(input) && (input.type() != PrimitiveType.VARCHAR || !input.equals(reads.getFirst()))
                    : part instanceof Expression.Tentative;
        });
        boolean gains = reads.size() > (seesNulls[0] ? 0 : 1) && !(expression.type() instanceof NestedType);
        return !unfit && gains && !expression.isVolatile() ? reads.getFirst().column() : -1;
    }

    @Override
    public Column evaluate(Frame frame, Selection rows) {
        Column encoded = encoded(frame, rows);
        return encoded != null ? encoded : node.evaluate(frame, rows);
    }

    @Override
    public Selection select(Frame frame, Selection rows) {
        Column encoded = encoded(frame, rows);
        return encoded != null ? Node.whereTrue(flatten(encoded, frame, rows), rows, frame) : node.select(frame, rows);
    }

    private @Nullable Column encoded(Frame frame, Selection rows) {
        if (!(frame.batch.column(column) instanceof DictionaryColumn(FlatColumn codes, FlatColumn dictionary))) {
            return null;
        }
        FlatColumn entries = results.of(dictionary, rows.count(), memory -> compute(dictionary, memory), frame.scratch);
        if (entries == null) {
            return null;
        }
        boolean keepsNulls = codes.validity() == null || entries.isNull(dictionary.size());
        return new DictionaryColumn(
                keepsNulls ? codes : withNullsAs(dictionary.size(), codes, rows, frame.scratch), entries);
    }

    /** The result for each entry, and then that for a null. */
    private FlatColumn compute(FlatColumn dictionary, Scratch memory) {
        int size = dictionary.size();
        Buffer views = memory.allocate(Layout.VIEW.bytes(size + 1));
        Raw.copy(dictionary.address(), views.address(), Layout.VIEW.bytes(size));
        Raw.fill(views.address() + Layout.VIEW.bytes(size), Views.BYTES, (byte) 0);
        Buffer validity = Bits.filled(size + 1, true, memory);
        if (dictionary.validity() != null) {
            Bits.copy(dictionary.validity().address(), 0, validity.address(), 0, size);
        }
        Bits.set(validity.address(), size, false);
        Column values = new FlatColumn(dictionary.type(), Layout.VIEW, size + 1, views, validity, dictionary.strings());
        Selection all = Selection.all(size + 1, memory);
        return node.evaluateFlat(new Frame(new Batch(column + 1, all, (_, _, _) -> values, memory), memory), all);
    }

    private static FlatColumn withNullsAs(int code, FlatColumn codes, Selection rows, Scratch scratch) {
        long ints = Flatten.toLane(codes, rows, scratch).address();
        long valid = rows.and(codes.validity(), scratch).bitmap().address();
        FlatColumn filled = FlatColumn.allocate(PrimitiveType.INTEGER, rows.size(), scratch);
        long to = filled.address();
        for (int row = 0; row < rows.size(); row++) {
            Raw.putInt(to + 4L * row, code ^ ((code ^ Raw.getInt(ints + 4L * row)) & -Bits.bit(valid, row)));
        }
        return filled;
    }
}

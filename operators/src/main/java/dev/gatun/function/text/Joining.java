package dev.gatun.function.text;

import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Output;
import dev.gatun.column.Selection;
import dev.gatun.expression.ColumnFunction;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Scratch;
import dev.gatun.text.Ascii;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.util.List;
import java.util.function.UnaryOperator;

/** Joins its other arguments, but for nulls, with the first between them. All are strings. */
public record Joining(String name) implements ColumnFunction {
    @Override
    public Type type() {
        return PrimitiveType.VARCHAR;
    }

    @Override
    public boolean isStrict() {
        return false;
    }

    @Override
    public Column apply(List<Column> arguments, Selection rows, UnaryOperator<Batch> inner, Scratch scratch) {
        Operand separator = Operand.of(arguments.getFirst(), rows, scratch);
        Operand[] parts = Operand.of(arguments.subList(1, arguments.size()), rows, scratch);
        Buffer validity = separator.validity(rows.size(), scratch);
        Selection defined = rows.and(validity, scratch);
        Output out = new Output(FlatColumn.allocate(type(), rows.size(), scratch), scratch);
        long numbers = defined.rowsUnlessAll();
        for (int index = 0; index < defined.count(); index++) {
            join(separator, parts, Selection.rowOrIndex(numbers, index), out);
        }
        return out.finish(validity, List.of());
    }

    private static void join(Operand separator, Operand[] parts, int row, Output out) {
        int gap = separator.length(row);
        long size = -gap;
        for (Operand part : parts) {
            size += part.isNull(row) ? 0 : (long) gap + part.length(row);
        }
        out.moveTo(row);
        long start = out.reserve(Math.max(size, 0));
        long to = start;
        boolean separates = false;
        for (Operand part : parts) {
            if (!part.isNull(row)) {
                to = separates ? separator.copyPadded(row, to) : to;
                to = part.copyPadded(row, to);
                separates = gap > 0;
            }
        }
        Ascii.commit(start, to, out);
    }
}

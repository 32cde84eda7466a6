package dev.gatun.function.text;

import static java.util.Objects.requireNonNull;

import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.ListColumn;
import dev.gatun.column.Selection;
import dev.gatun.column.StructColumn;
import dev.gatun.expression.ColumnFunction;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.type.ListType;
import dev.gatun.type.StructType;
import dev.gatun.type.Type;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a string, by a second one, into a list of strings, a struct of them, or a list of such structs.
 *
 * @param isStrict if not, a string is left whole where the second is null
 * @param cutter that of one worker, once it has one
 */
public record Cutting(
        String name,
        Type type,
        Method method,
        boolean canFail,
        boolean isStrict,
        @Nullable Cutter cutter) implements ColumnFunction {
    /** Makes each worker's cutter. It needs value equality. */
    public interface Method {
        Cutter create(Scratch lasting);
    }

    /** Adds a string's pieces: for structs, each one's fields in turn. */
    public interface Cutter {
        void cut(long text, int length, long by, int byLength, Pieces pieces);
    }

    @Override
    public ColumnFunction forWorker(Scratch lasting) {
        return new Cutting(name, type, method, canFail, isStrict, method.create(lasting));
    }

    @Override
    public Column apply(List<Column> arguments, Selection rows, UnaryOperator<Batch> inner, Scratch scratch) {
        Operand texts = Operand.of(arguments.get(0), rows, scratch);
        Operand by = Operand.of(arguments.get(1), rows, scratch);
        int size = rows.size();
        Buffer validity = texts.validity(size, scratch);
        validity = isStrict ? Bits.bothValid(validity, by.validity(size, scratch), size, scratch) : validity;
        long defined = rows.and(validity, scratch).bitmap().address();
        StructType struct =
                (type instanceof ListType list ? list.element() : type) instanceof StructType it ? it : null;
        int width = struct == null ? 1 : struct.fields().size();
        Pieces pieces = new Pieces(width, type instanceof ListType ? Math.max(size, 2 * rows.count()) : size, scratch);
        Buffer offsets = scratch.allocate(4L * size + 4);
        Raw.putInt(offsets.address(), 0);
        for (int row = 0; row < size; row++) {
            if (!Bits.get(defined, row)) {
                for (int field = 0; type instanceof StructType && field < width; field++) {
                    pieces.addNull();
                }
            } else if (by.isNull(row)) {
                pieces.add(texts.bytes(row), texts.bytes(row) + texts.length(row));
            } else {
                requireNonNull(cutter).cut(texts.bytes(row), texts.length(row), by.bytes(row), by.length(row), pieces);
            }
            Raw.putInt(offsets.address() + 4L * row + 4, pieces.rows());
        }
        Retained strings = texts.values().strings();
        Column parts = struct == null
                ? pieces.column(0, strings)
                : new StructColumn(
                        struct,
                        pieces.rows(),
                        struct.equals(type) ? validity : null,
                        field -> pieces.column(field, strings));
        return type instanceof ListType list ? new ListColumn(list, size, offsets, validity, parts) : parts;
    }
}

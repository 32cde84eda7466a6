package dev.gatun.function.text;

import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Selection;
import dev.gatun.expression.ColumnFunction;
import dev.gatun.key.Hashing;
import dev.gatun.key.Normal;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import java.util.List;
import java.util.function.UnaryOperator;

/** The engine's own hash of any values, nulls among them. */
public record ValueHash() implements ColumnFunction {
    private static final long NULL = 0x5851_F42D_4C95_7F2DL;

    @Override
    public String name() {
        return "hash";
    }

    @Override
    public Type type() {
        return PrimitiveType.UBIGINT;
    }

    @Override
    public boolean isStrict() {
        return false;
    }

    @Override
    public Column apply(List<Column> arguments, Selection rows, UnaryOperator<Batch> inner, Scratch scratch) {
        long hashes = scratch.allocate((long) Long.BYTES * rows.size()).fill(0).address();
        for (Column argument : arguments) {
            FlatColumn values = Flatten.toLane(argument, rows, scratch);
            Selection defined = rows.and(values.validity(), scratch);
            Hashing.mixRows(hashes, Normal.ofWide(values, defined, scratch), defined.rows(), defined.count());
            if (defined.count() < rows.count()) {
                Selection nulls = rows.andNot(defined.bitmap(), scratch);
                for (int index = 0; index < nulls.count(); index++) {
                    long hash = hashes + (long) Long.BYTES * Selection.row(nulls.rows(), index);
                    Raw.putLong(hash, Hashing.mix(~Raw.getLong(hash), NULL));
                }
            }
        }
        FlatColumn result = FlatColumn.allocate(type(), rows.size(), scratch);
        finish(hashes, rows.size(), result.address());
        return result;
    }

    private static void finish(long hashes, int count, long to) {
        for (int row = 0; row < count; row++) {
            Raw.putLong(to + 16L * row, Hashing.finish(Raw.getLong(hashes + 8L * row)));
            Raw.putLong(to + 16L * row + 8, 0);
        }
    }
}

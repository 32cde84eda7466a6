package dev.gatun.store;

import dev.gatun.column.Bits;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.column.Values;
import dev.gatun.column.Widths;
import dev.gatun.kernel.Kernels;
import dev.gatun.key.Hashing;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.row.DistinctSketch;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Bounds, sketches and narrows a column of anything but strings. It is in lane form, with values under its nulls. */
final class NumberEncoder {
    private static final List<Layout> BY_WIDTH =
            List.of(Layout.I8, Layout.U8, Layout.I16, Layout.U16, Layout.I32, Layout.U32, Layout.I64);

    private NumberEncoder() {}

    static Encoded encode(FlatColumn column, DistinctSketch sketch, Scratch scratch) {
        return switch (column.layout()) {
            case BIT -> bits(column, sketch);
            case F32, F64 -> floats(column, sketch, scratch);
            case I128 -> {
                Buffer longs = scratch.allocate(Layout.I64.bytes(column.size()));
                // An interval is three numbers, which neither order nor narrow as one.
                yield column.type() != PrimitiveType.INTERVAL
                                && Kernels.narrowInt128(column.address(), column.size(), longs.address())
                        ? integers(
                                new FlatColumn(column.type(), Layout.I64, column.size(), longs, column.validity()),
                                sketch,
                                scratch)
                        : wide(column, sketch);
            }
            default -> integers(column, sketch, scratch);
        };
    }

    /** The column in the narrowest layout that holds the values from {@code least} to {@code greatest}. */
    static FlatColumn narrow(FlatColumn column, long least, long greatest, Scratch scratch) {
        Layout layout = BY_WIDTH.stream()
                .filter(candidate -> candidate.min() <= least && greatest <= candidate.max())
                .findFirst()
                .orElseThrow();
        return Widths.convert(column, layout, Selection.all(column.size(), scratch), scratch);
    }

    private static Encoded integers(FlatColumn column, DistinctSketch sketch, Scratch scratch) {
        int width = column.layout().width();
        int size = column.size();
        long least = Kernels.min(width, column.address(), size);
        long greatest = Kernels.max(width, column.address(), size);
        if (Long.compareUnsigned(greatest - least, size) < 0) {
            sketchDense(column.address(), width, size, least, new boolean[(int) (greatest - least + 1)], sketch);
        } else {
            sketchEach(column.address(), width, size, sketch);
        }
        long descents = scratch.allocate(Bits.bytes(size)).address();
        Kernels.less(width, column.address(1), column.address(), size - 1, descents);
        Value low = Value.of(column.type(), least);
        Bounds bounds = bounds(column, low, Value.of(column.type(), greatest), Bits.count(descents, size - 1) == 0);
        return new Encoded(
                least == greatest && !bounds.hasNulls() && size > 1
                        ? new StoredColumn.Constant(Values.toColumn(column.type(), List.of(low), scratch))
                        : new StoredColumn.Plain(narrow(column, least, greatest, scratch)),
                bounds);
    }

    /** Marking a value costs less than hashing it. */
    private static void sketchDense(
            long values, int width, int size, long least, boolean[] seen, DistinctSketch sketch) {
        for (int row = 0; row < size; row++) {
            seen[(int) (integer(values, width, row) - least)] = true;
        }
        for (int distance = 0; distance < seen.length; distance++) {
            if (seen[distance]) {
                sketch.add(hash(least + distance));
            }
        }
    }

    private static void sketchEach(long values, int width, int size, DistinctSketch sketch) {
        for (int row = 0; row < size; row++) {
            sketch.add(hash(integer(values, width, row)));
        }
    }

    private static long integer(long values, int width, int row) {
        return width == Integer.BYTES ? Raw.getInt(values + 4L * row) : Raw.getLong(values + 8L * row);
    }

    private static Encoded wide(FlatColumn column, DistinctSketch sketch) {
        int least = 0;
        int greatest = 0;
        boolean ascending = true;
        for (int row = 0; row < column.size(); row++) {
            long at = column.address(row);
            long low = Raw.getLong(at);
            // A value that fits a long hashes as it does in a chunk that was narrowed.
            long excess = Raw.getLong(at + 8) ^ (low >> 63);
            sketch.add(hash(excess == 0 ? low : Hashing.mix(hash(low), excess)));
            least = isLess(at, column.address(least)) ? row : least;
            boolean below = isLess(at, column.address(greatest));
            greatest = below ? greatest : row;
            ascending &= !below;
        }
        FlatColumn values = column.withValidity(null);
        return plain(
                column,
                column.type() == PrimitiveType.INTERVAL
                        ? bounds(column, null, null, false)
                        : bounds(column, Values.read(values, least), Values.read(values, greatest), ascending));
    }

    private static boolean isLess(long left, long right) {
        int order = Long.compare(Raw.getLong(left + 8), Raw.getLong(right + 8));
        return order < 0 || (order == 0 && Long.compareUnsigned(Raw.getLong(left), Raw.getLong(right)) < 0);
    }

    private static Encoded floats(FlatColumn column, DistinctSketch sketch, Scratch scratch) {
        int width = column.layout().width();
        int size = column.size();
        long values = column.address();
        for (int row = 0; row < size; row++) {
            double value = width == Float.BYTES ? Raw.getFloat(values + 4L * row) : Raw.getDouble(values + 8L * row);
            sketch.add(hash(Double.doubleToLongBits(value + 0.0)));
        }
        long descents = scratch.allocate(Bits.bytes(size)).address();
        Kernels.floatsLess(width, column.address(1), values, size - 1, descents);
        Value least = new Value.Floating(column.type(), Kernels.floatsMin(width, values, size));
        Value greatest = new Value.Floating(column.type(), Kernels.floatsMax(width, values, size));
        return plain(column, bounds(column, least, greatest, Bits.count(descents, size - 1) == 0));
    }

    private static Encoded bits(FlatColumn column, DistinctSketch sketch) {
        int size = column.size();
        int falses = size - Bits.count(column.address(), size);
        int least = falses > 0 ? 0 : 1;
        int greatest = falses < size ? 1 : 0;
        sketch.add(hash(least));
        sketch.add(hash(greatest));
        boolean ascending = Bits.count(column.address(), falses) == 0;
        return plain(
                column, bounds(column, Value.of(column.type(), least), Value.of(column.type(), greatest), ascending));
    }

    private static long hash(long value) {
        return Hashing.finish(Hashing.mix(Hashing.SEED, value));
    }

    private static Bounds bounds(
            FlatColumn column, @Nullable Value least, @Nullable Value greatest, boolean ascending) {
        return Bounds.of(least, greatest, column.validity() != null, ascending);
    }

    private static Encoded plain(FlatColumn column, Bounds bounds) {
        return new Encoded(new StoredColumn.Plain(column), bounds);
    }
}

package dev.gatun.evaluate;

import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.ConstantColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Layout;
import dev.gatun.column.Ranges;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.expression.Comparison;
import dev.gatun.kernel.Kernels;
import dev.gatun.key.Normal;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.PrimitiveType;
import org.jspecify.annotations.Nullable;

/**
 * Compares columns into bitmaps. Every comparison is a range test against a constant, or else {@code <} or
 * {@code =} with its operands perhaps swapped and its result perhaps inverted.
 */
final class Comparisons {
    private Comparisons() {}

    /** At least one operand is flat: in lane form, or any integer layout that fits a long. */
    static FlatColumn compare(Comparison comparison, Column left, Column right, Selection rows, Scratch scratch) {
        if (!(left instanceof FlatColumn flat)) {
            return compare(comparison.mirrored(), right, left, rows, scratch);
        }
        if (right instanceof ConstantColumn constant && constant.isNull()) {
            return Flatten.nulls(PrimitiveType.BOOLEAN, rows.size(), scratch);
        }
        return switch (comparison) {
            case NOT_EQUAL, GREATER, GREATER_OR_EQUAL -> {
                FlatColumn opposite = compare(comparison.negated(), flat, right, rows, scratch);
                yield Node.booleans(Bits.not(opposite.data(), rows.size(), scratch), opposite.validity(), rows.size());
            }
            case EQUAL, LESS, LESS_OR_EQUAL -> {
                FlatColumn ranged = right instanceof ConstantColumn constant
                        ? asRange(comparison, flat, constant.value(), scratch)
                        : null;
                yield ranged != null ? ranged : pairwise(comparison, flat, right, rows, scratch);
            }
        };
    }

    static FlatColumn inRange(FlatColumn column, long low, long high, Scratch scratch) {
        return Node.booleans(Ranges.test(column, low, high, scratch), column.validity(), column.size());
    }

    private static @Nullable FlatColumn asRange(
            Comparison comparison, FlatColumn column, FlatColumn constant, Scratch scratch) {
        long at = constant.address();
        return switch (constant.layout()) {
            case I32 -> integerRange(comparison, column, Raw.getInt(at), scratch);
            case I64 -> integerRange(comparison, column, Raw.getLong(at), scratch);
            case F32 -> floatRange(comparison, column, Raw.getFloat(at), Math.nextDown(Raw.getFloat(at)), scratch);
            case F64 -> floatRange(comparison, column, Raw.getDouble(at), Math.nextDown(Raw.getDouble(at)), scratch);
            default -> null;
        };
    }

    private static FlatColumn integerRange(Comparison comparison, FlatColumn column, long value, Scratch scratch) {
        if (comparison == Comparison.LESS && value == Long.MIN_VALUE) {
            return inRange(column, 1, 0, scratch);
        }
        long low = comparison == Comparison.EQUAL ? value : Long.MIN_VALUE;
        return inRange(column, low, comparison == Comparison.LESS ? value - 1 : value, scratch);
    }

    private static @Nullable FlatColumn floatRange(
            Comparison comparison, FlatColumn column, double value, double below, Scratch scratch) {
        if (!(below < value)) {
            // NaN or negative infinity: no range of numbers ends just below it.
            return null;
        }
        double low = comparison == Comparison.EQUAL ? value : Double.NEGATIVE_INFINITY;
        double high = comparison == Comparison.LESS ? below : value;
        Buffer bits = scratch.allocate(Bits.bytes(column.size()));
        Kernels.floatsBetween(column.layout().width(), column.address(), column.size(), low, high, bits.address());
        return Node.booleans(bits, column.validity(), column.size());
    }

    private static FlatColumn pairwise(
            Comparison comparison, FlatColumn left, Column right, Selection rows, Scratch scratch) {
        int size = rows.size();
        Operand first = Operand.of(left, rows, scratch);
        Operand second = Operand.of(right, rows, scratch);
        Buffer validity = Bits.bothValid(first.values.validity(), second.values.validity(), size, scratch);
        Selection defined = rows.and(validity, scratch);
        Buffer bits = switch (comparison) {
            case EQUAL -> equal(first, second, defined, scratch);
            case LESS -> less(first, second, defined, scratch);
            default -> Bits.not(less(second, first, defined, scratch), size, scratch);
        };
        return Node.booleans(bits, validity, size);
    }

    private static Buffer equal(Operand left, Operand right, Selection defined, Scratch scratch) {
        int size = defined.size();
        Layout layout = left.values.layout();
        if (layout == Layout.BIT) {
            Buffer differ =
                    Bits.or(less(left, right, defined, scratch), less(right, left, defined, scratch), size, scratch);
            return Bits.not(differ, size, scratch);
        }
        Buffer bits = scratch.allocate(Bits.bytes(size));
        switch (layout) {
            case F32, F64 -> Kernels.floatsEqual(layout.width(), left.address(), right.address(), size, bits.address());
            case I128 -> sameWords(left, right, defined, bits.address());
            case VIEW -> {
                if (right.stride == 0 && Views.length(right.address()) <= Views.MAX_INLINE) {
                    sameWords(left, right, defined, bits.address());
                } else {
                    equalViews(left, right, defined, bits.address());
                }
            }
            default -> Kernels.equal(layout.width(), left.address(), right.address(), size, bits.address());
        }
        return bits;
    }

    private static Buffer less(Operand left, Operand right, Selection defined, Scratch scratch) {
        int size = defined.size();
        Layout layout = left.values.layout();
        if (layout == Layout.BIT) {
            return Bits.andNot(right.values.data(), left.values.data(), size, scratch);
        }
        Buffer bits = scratch.allocate(Bits.bytes(size));
        switch (layout) {
            case F32, F64 -> Kernels.floatsLess(layout.width(), left.address(), right.address(), size, bits.address());
            case I128, VIEW -> lessWide(left, right, defined, bits.address());
            default -> Kernels.less(layout.width(), left.address(), right.address(), size, bits.address());
        }
        return bits;
    }

    private static void sameWords(Operand left, Operand right, Selection defined, long bits) {
        for (int start = 0; start < defined.size(); start += 64) {
            long result = 0;
            for (long rest = defined.word(start); rest != 0; rest &= rest - 1) {
                int row = start + Long.numberOfTrailingZeros(rest);
                long differ = (Raw.getLong(left.at(row)) ^ Raw.getLong(right.at(row)))
                        | (Raw.getLong(left.at(row) + 8) ^ Raw.getLong(right.at(row) + 8));
                result |= ((differ - 1) & ~differ) >>> 63 << row;
            }
            Raw.putLong(bits + (start >>> 3), result);
        }
    }

    private static void equalViews(Operand left, Operand right, Selection defined, long bits) {
        for (int start = 0; start < defined.size(); start += 64) {
            long result = 0;
            for (long rest = defined.word(start); rest != 0; rest &= rest - 1) {
                int row = start + Long.numberOfTrailingZeros(rest);
                result |= (Views.equal(left.at(row), right.at(row)) ? 1L : 0L) << row;
            }
            Raw.putLong(bits + (start >>> 3), result);
        }
    }

    private static void lessWide(Operand left, Operand right, Selection defined, long bits) {
        boolean views = left.values.layout() == Layout.VIEW;
        for (int start = 0; start < defined.size(); start += 64) {
            long result = 0;
            for (long rest = defined.word(start); rest != 0; rest &= rest - 1) {
                int row = start + Long.numberOfTrailingZeros(rest);
                long order = views
                        ? Views.compare(left.at(row), right.at(row))
                        : Normal.compareInt128(left.at(row), right.at(row));
                result |= order >>> 63 << row;
            }
            Raw.putLong(bits + (start >>> 3), result);
        }
    }

    /** Values in lane form, {@code stride} bytes apart: 0 for a constant, which only 16-byte loops take as such. */
    private record Operand(FlatColumn values, long address, long stride) {
        static Operand of(Column column, Selection rows, Scratch scratch) {
            boolean single =
                    column instanceof ConstantColumn && Layout.of(column.type()).width() == 16;
            FlatColumn flat = single ? ((ConstantColumn) column).value() : Flatten.toLane(column, rows, scratch);
            FlatColumn values = Normal.ofWide(
                    single ? flat.withValidity(null) : flat, single ? Selection.all(1, scratch) : rows, scratch);
            return new Operand(
                    values, values.address(), single ? 0 : values.layout().width());
        }

        long at(int row) {
            return address + stride * row;
        }
    }
}

package dev.gatun.csv;

import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Views;
import dev.gatun.csv.value.NumberText;
import dev.gatun.csv.value.Words;
import dev.gatun.memory.Raw;
import dev.gatun.scalar.ExactRange;
import dev.gatun.scalar.Int128;
import dev.gatun.scalar.Ticks;
import dev.gatun.type.DecimalType;
import dev.gatun.type.Lane;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Resolution;
import dev.gatun.type.TimestampType;
import dev.gatun.type.Type;

/** A tight loop over the values of one type that are written in its usual form. */
@FunctionalInterface
interface QuickParser {
    /** Stores the values from index {@code from} on, and gives the index of the first that it leaves, or the count. */
    int parse(Cells cells, int from, FlatColumn column);

    static QuickParser of(Type type, ColumnSpec spec, CsvOptions options) {
        int point = spec.numbers().point();
        boolean iso = options.datePatterns.isEmpty();
        return switch (type) {
            case PrimitiveType.VARCHAR -> QuickParser::texts;
            case PrimitiveType.DOUBLE -> (cells, from, column) -> doubles(cells, from, column.address(), point);
            case PrimitiveType.DATE -> iso ? QuickParser::dates : (_, from, _) -> from;
            case TimestampType it
            when iso && !it.isInstant() && it.resolution() == Resolution.MICROSECOND -> QuickParser::timestamps;
            case DecimalType it -> (cells, from, column) -> decimals(cells, from, column, it, point);
            case PrimitiveType it
            when it.isInteger() && it.lane() != Lane.INT128 -> {
                ExactRange range = ExactRange.of(it);
                yield (cells, from, column) -> integers(cells, from, column, range);
            }
            default -> (_, from, _) -> from;
        };
    }

    private static int texts(Cells cells, int from, FlatColumn column) {
        long views = column.address();
        for (int index = from; index < cells.count(); index++) {
            Views.writePadded(views + (long) Views.BYTES * cells.row(index), cells.text(index), cells.length(index));
        }
        return cells.count();
    }

    private static int integers(Cells cells, int from, FlatColumn column, ExactRange range) {
        long data = column.address();
        boolean narrow = column.layout() == Layout.I32;
        for (int index = from; index < cells.count(); index++) {
            int minus = minus(cells.text(index));
            long magnitude = Words.unsigned(cells.text(index) + minus, cells.length(index) - minus);
            long value = (magnitude ^ -minus) + minus;
            if (magnitude < 0 || !range.holds(value)) {
                return index;
            }
            if (narrow) {
                Raw.putInt(data + 4L * cells.row(index), (int) value);
            } else {
                Raw.putLong(data + 8L * cells.row(index), value);
            }
        }
        return cells.count();
    }

    private static int decimals(Cells cells, int from, FlatColumn column, DecimalType type, int point) {
        int precision = Math.min(type.precision(), DecimalType.MAX_LONG_PRECISION);
        boolean wide = column.layout() == Layout.I128;
        for (int index = from; index < cells.count(); index++) {
            int minus = minus(cells.text(index));
            long fixed = Words.fixed(cells.text(index) + minus, cells.length(index) - minus, point);
            int zeros = type.scale() - Words.places(fixed);
            if (fixed < 0
                    || zeros < 0
                    || zeros > precision
                    || Words.unscaled(fixed) >= Int128.powerOfTen(precision - zeros)) {
                return index;
            }
            long value = (Words.unscaled(fixed) * Int128.powerOfTen(zeros) ^ -minus) + minus;
            long at = column.address(cells.row(index));
            Raw.putLong(at, value);
            if (wide) {
                Raw.putLong(at + 8, value >> 63);
            }
        }
        return cells.count();
    }

    /** The digits and the power of ten are both exact, so their quotient is rightly rounded (Clinger, 1990). */
    private static int doubles(Cells cells, int from, long data, int point) {
        long limit = Int128.powerOfTen(NumberText.SAFE_DIGITS);
        for (int index = from; index < cells.count(); index++) {
            int minus = minus(cells.text(index));
            long fixed = Words.fixed(cells.text(index) + minus, cells.length(index) - minus, point);
            if (Words.unscaled(fixed) >= limit) {
                return index;
            }
            double magnitude = (double) Words.unscaled(fixed) / (double) Int128.powerOfTen(Words.places(fixed));
            Raw.putLong(data + 8L * cells.row(index), Double.doubleToRawLongBits(magnitude) | (long) minus << 63);
        }
        return cells.count();
    }

    private static int dates(Cells cells, int from, FlatColumn column) {
        long data = column.address();
        for (int index = from; index < cells.count(); index++) {
            long days = cells.length(index) == 10 ? Words.date(cells.text(index)) : Words.OTHER;
            if (days == Words.OTHER) {
                return index;
            }
            Raw.putInt(data + 4L * cells.row(index), (int) days);
        }
        return cells.count();
    }

    /** As in 2024-01-31 23:59:00, with up to six more digits after a point. */
    private static int timestamps(Cells cells, int from, FlatColumn column) {
        long data = column.address();
        for (int index = from; index < cells.count(); index++) {
            long text = cells.text(index);
            int places = cells.length(index) - 20;
            if (places < -1
                    || places == 0
                    || places > 6
                    || (Raw.getByte(text + 10) != ' ' && Raw.getByte(text + 10) != 'T')) {
                return index;
            }
            long days = Words.date(text);
            long seconds = Words.time(text + 11);
            long digits =
                    places < 0 ? 0 : Raw.getByte(text + 19) == '.' ? Words.digits(text + 20, places) : Words.OTHER;
            if (days == Words.OTHER || (seconds | digits) < 0) {
                return index;
            }
            long micros = seconds * Ticks.MICROS_PER_SECOND + digits * Int128.powerOfTen(6 - places);
            Raw.putLong(data + 8L * cells.row(index), days * Ticks.MICROS_PER_DAY + micros);
        }
        return cells.count();
    }

    private static int minus(long text) {
        return Raw.getByte(text) == '-' ? 1 : 0;
    }
}

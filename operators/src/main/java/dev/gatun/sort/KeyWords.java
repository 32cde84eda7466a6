package dev.gatun.sort;

import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.key.Normal;
import dev.gatun.memory.Raw;

/**
 * Reads one sort key as a sequence of signed words that order as its values do, ascending. A <em>depth</em> names a
 * word. The rows to read are given as longs, with the row's number in the bits of {@code rowMask}; none is null.
 */
sealed interface KeyWords permits KeyWords.Scalars, KeyWords.Pairs, TextWords {
    /** The depth after the last word. */
    int END = -1;

    /** @param column in lane form, and no INTERVAL */
    static KeyWords of(FlatColumn column, long rowMask) {
        return switch (column.layout()) {
            case VIEW -> new TextWords(column.address(), rowMask);
            case I128 -> new Pairs(column.address(), rowMask);
            default -> new Scalars(column.layout(), column.address(), rowMask);
        };
    }

    /** A depth up to which the rows agree, given that they agree up to {@code depth}. */
    default int skipShared(long rows, int count, int depth) {
        return depth;
    }

    /** Writes each row's word, and returns the depth of the next. */
    int read(long rows, int count, int depth, long words);

    record Scalars(Layout layout, long values, long rowMask) implements KeyWords {
        @Override
        public int read(long rows, int count, int depth, long words) {
            for (int i = 0; i < count; i++) {
                Raw.putLong(words + 8L * i, Normal.read(layout, values, (int) (Raw.getLong(rows + 8L * i) & rowMask)));
            }
            return END;
        }
    }

    /** 128-bit integers. */
    record Pairs(long values, long rowMask) implements KeyWords {
        @Override
        public int read(long rows, int count, int depth, long words) {
            long halves = depth == 0 ? values + 8 : values;
            long sign = depth == 0 ? 0 : Long.MIN_VALUE;
            for (int i = 0; i < count; i++) {
                Raw.putLong(words + 8L * i, Raw.getLong(halves + 16 * (Raw.getLong(rows + 8L * i) & rowMask)) ^ sign);
            }
            return depth == 0 ? 1 : END;
        }
    }
}

package dev.gatun.parquet.read;

import dev.gatun.scan.ValueRange;
import dev.gatun.type.Value;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What statistics promise of a column chunk or a page. The ends need not be values that it holds.
 *
 * @param low absent if unknown, as is {@code high}
 * @param hasNulls false only if it is known to have none, as with {@code hasValues} and {@code hasNaN}
 * @param hasNaN NaN is greatest in SQL, but left out of Parquet's bounds
 */
record Zone(@Nullable Value low, @Nullable Value high, boolean hasNulls, boolean hasValues, boolean hasNaN) {
    static final Zone UNKNOWN = new Zone(null, null, true, true, true);

    /** Whether some row may be in {@code range}. */
    boolean meets(ValueRange range) {
        if (range.nulls() && hasNulls) {
            return true;
        }
        List<Value> only = range.only();
        return hasValues
                && (only == null
                        ? meets(range.low(), range.high())
                        : only.stream().anyMatch(one -> meets(one, one)));
    }

    /** Whether every row is known to be in {@code range}. */
    boolean isWithin(ValueRange range) {
        return range.only() == null
                && (range.nulls() || !hasNulls)
                && (range.low() == null || (low != null && !isLess(low, range.low())))
                && (range.high() == null || (high != null && !hasNaN && !isLess(range.high(), high)));
    }

    private boolean meets(@Nullable Value from, @Nullable Value to) {
        if (hasNaN && (to == null || isNaN(to))) {
            return true;
        }
        return !isLess(to, low) && !(isLess(high, from) && !isCutFrom(high, from));
    }

    /** In SQL's order. False if either is unknown. */
    static boolean isLess(@Nullable Value left, @Nullable Value right) {
        if (left instanceof Value.Integral first && right instanceof Value.Integral second) {
            return first.bits().compareTo(second.bits()) < 0;
        }
        if (left instanceof Value.Floating first && right instanceof Value.Floating second) {
            // Adding 0 makes both zeros the same.
            return Double.compare(first.number() + 0.0, second.number() + 0.0) < 0;
        }
        return left instanceof Value.Bytes first
                && right instanceof Value.Bytes second
                && Arrays.compareUnsigned(first.bytes(), second.bytes()) < 0;
    }

    static boolean isNaN(@Nullable Value value) {
        return value instanceof Value.Floating floating && Double.isNaN(floating.number());
    }

    /** A writer that shortens a greatest string must round it up, but this is right even if it did not. */
    private static boolean isCutFrom(@Nullable Value bound, @Nullable Value value) {
        return bound instanceof Value.Bytes cut
                && value instanceof Value.Bytes whole
                && Arrays.mismatch(cut.bytes(), whole.bytes()) == cut.bytes().length;
    }
}

package dev.gatun.aggregate;

import dev.gatun.column.Batch;
import dev.gatun.column.DictionaryColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.key.Normal;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import org.jspecify.annotations.Nullable;

/**
 * One key column as a small whole number: an integer's distance from the least seen, a dictionary code, or the bytes
 * of a very short string (after Velox's value ids). Null is 0.
 */
final class DirectKey {
    private static final int LONGEST_STRING = 4;

    private final int column;
    private @Nullable FlatColumn dictionary;
    private long least;
    /** How many values from {@code least} have a number. */
    private long span;

    DirectKey(int column) {
        this.column = column;
    }

    /** How many numbers there are. */
    long size() {
        return span + 1;
    }

    /**
     * Adds {@code stride} times each row's number to its int in {@code positions}. If false, some row has no number
     * and the positions are void. Each value is read once and checked, since its owner may be changing it.
     */
    @SuppressWarnings("ReferenceEquality")
    boolean addTo(long positions, int stride, Batch batch, Scratch scratch) {
        FlatColumn values = values(batch, scratch);
        if (dictionaryOf(batch) != dictionary || !hasNumbers(values.layout())) {
            return false;
        }
        Selection defined = batch.selection().and(values.validity(), scratch);
        return addTo(positions, stride, values.layout(), values.address(), defined.rowsUnlessAll(), defined.count());
    }

    /** Widens the range to hold this batch, and returns false if it then has more than {@code most} numbers. */
    @SuppressWarnings("ReferenceEquality")
    boolean fit(Batch batch, long most, Scratch scratch) {
        FlatColumn current = dictionaryOf(batch);
        if (current != dictionary) {
            dictionary = current;
            least = 0;
            span = current == null ? 0 : current.size();
        }
        if (current != null) {
            return span < most;
        }
        FlatColumn values = values(batch, scratch);
        Selection defined = batch.selection().and(values.validity(), scratch);
        if (!hasNumbers(values.layout()) || defined.isEmpty()) {
            return hasNumbers(values.layout()) && span < most;
        }
        long low = span == 0 ? Long.MAX_VALUE : least;
        long high = span == 0 ? Long.MIN_VALUE : least + span - 1;
        for (int i = 0; i < defined.count(); i++) {
            long value = value(values.layout(), values.address(), Selection.rowOrIndex(defined.rowsUnlessAll(), i));
            low = Math.min(low, value);
            high = Math.max(high, value);
        }
        if (Long.compareUnsigned(high - low, most) >= 0 || (values.layout() == Layout.VIEW && low < 0)) {
            return false;
        }
        // Room to spare on a side that grew, so that a drifting key does not refit at every batch. The first batch
        // leaves a little on both, since a refit forgets every group and the extremes are seldom in one sample.
        long spare = Math.min((high - low) / (span == 0 ? 32 : 1), most - 1 - (high - low)) / 2;
        boolean grewUp = (span == 0 || high > least + span - 1) && high < Long.MAX_VALUE - spare;
        boolean grewDown =
                (span == 0 || low < least) && low > (values.layout() == Layout.VIEW ? spare : Long.MIN_VALUE + spare);
        least = grewDown ? low - spare : low;
        span = (grewUp ? high + spare : high) - least + 1;
        return true;
    }

    private boolean addTo(long positions, int stride, Layout layout, long values, long rows, int count) {
        long first = least;
        long last = span - 1;
        long outside = 0;
        for (int i = 0; i < count; i++) {
            int row = Selection.rowOrIndex(rows, i);
            long distance = value(layout, values, row) - first;
            outside |= distance | (last - distance);
            long position = positions + 4L * row;
            Raw.putInt(position, Raw.getInt(position) + ((int) distance + 1) * stride);
        }
        return outside >= 0;
    }

    private static long value(Layout layout, long values, int row) {
        if (layout != Layout.VIEW) {
            return Normal.read(layout, values, row);
        }
        // A marker bit above the bytes keeps strings of different lengths apart. Longer strings are negative.
        long head = Raw.getLong(values + 16L * row);
        return (head >>> 32) | 1L << (8 * (int) head) | (LONGEST_STRING - (int) head) >> 31;
    }

    private static boolean hasNumbers(Layout layout) {
        return layout == Layout.BIT || layout == Layout.I32 || layout == Layout.I64 || layout == Layout.VIEW;
    }

    private @Nullable FlatColumn dictionaryOf(Batch batch) {
        return batch.column(column) instanceof DictionaryColumn encoded ? encoded.dictionary() : null;
    }

    private FlatColumn values(Batch batch, Scratch scratch) {
        return batch.column(column) instanceof DictionaryColumn encoded
                ? Flatten.toLane(encoded.codes(), batch.selection(), scratch)
                : batch.flat(column);
    }
}

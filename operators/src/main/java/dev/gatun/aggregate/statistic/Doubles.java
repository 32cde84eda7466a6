package dev.gatun.aggregate.statistic;

import dev.gatun.column.Batch;
import dev.gatun.column.Flatten;
import dev.gatun.column.Selection;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;

/** Reductions of doubles that lie side by side. Each keeps two sums, since an addition takes several cycles. */
final class Doubles {
    /** With fewer rows than this, a reduction does not repay its set-up. */
    static final int LEAST_REDUCED = 64;

    private Doubles() {}

    /** The address of a column's selected values. */
    static long dense(Batch batch, int column, Selection rows, Scratch scratch) {
        return Flatten.compact(batch.flat(column).withValidity(null), rows, scratch)
                .address();
    }

    static double at(long values, int index) {
        return Raw.getDouble(values + 8L * index);
    }

    static void add(long address, double amount) {
        Raw.putDouble(address, Raw.getDouble(address) + amount);
    }

    /** Measured from the first value, so that the mean of equal values is exactly theirs. */
    static double mean(long values, int count) {
        double first = at(values, 0);
        double even = 0;
        double odd = 0;
        for (int i = count & 1; i < count; i += 2) {
            even += at(values, i) - first;
            odd += at(values, i + 1) - first;
        }
        return first + (even + odd) / count;
    }

    /** The sum of the products of two columns' distances from their means. */
    static double products(long xs, double meanX, long ys, double meanY, int count) {
        double even = (count & 1) == 0 ? 0 : (at(xs, 0) - meanX) * (at(ys, 0) - meanY);
        double odd = 0;
        for (int i = count & 1; i < count; i += 2) {
            even += (at(xs, i) - meanX) * (at(ys, i) - meanY);
            odd += (at(xs, i + 1) - meanX) * (at(ys, i + 1) - meanY);
        }
        return even + odd;
    }
}

package dev.gatun.bench.mechanism;

import java.util.function.IntToLongFunction;

/** The consumer of a Gather. It counts rows and adds up values. */
final class Tally {
    private final boolean everyValue;
    private long rows;
    private long sum;

    Tally() {
        this(true);
    }

    private Tally(boolean everyValue) {
        this.everyValue = everyValue;
    }

    /** Reads only the last value of each batch, so that the time is that of the hand-over. */
    static Tally ofBatches() {
        return new Tally(false);
    }

    void add(long value) {
        rows++;
        sum += value;
    }

    void addBatch(int size, IntToLongFunction values) {
        rows += size;
        for (int row = everyValue ? 0 : Math.max(0, size - 1); row < size; row++) {
            sum += values.applyAsLong(row);
        }
    }

    long rows() {
        return rows;
    }

    long sum() {
        return sum;
    }
}

package dev.gatun.kernel;

/** Comparisons and reductions over integers of one width. A bitmap result fills whole words. */
interface IntegerKernels {
    /** Sets the bit of each value from {@code low} to {@code high}. Right for signed and for unsigned values. */
    void between(long values, int count, long low, long high, long bitmap);

    void less(long left, long right, int count, long bitmap);

    void equal(long left, long right, int count, long bitmap);

    /** The least value, or the width's greatest if there is none. */
    long min(long values, int count);

    /** The greatest value, or the width's least if there is none. */
    long max(long values, int count);
}

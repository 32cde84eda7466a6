package dev.gatun.kernel;

/** Comparisons, arithmetic and reductions over integers of one width. A bitmap result fills whole words. */
interface IntegerKernels {
    /** Sets the bit of each value from {@code low} to {@code high}. Right for signed and for unsigned values. */
    void between(long values, int count, long low, long high, long bitmap);

    void less(long left, long right, int count, long bitmap);

    void equal(long left, long right, int count, long bitmap);

    /** Computes with wrap-around, and returns an n for which no true result's magnitude exceeds 2^n. */
    int compute(Arithmetic operation, Arithmetic.Operand left, Arithmetic.Operand right, int count, long to);

    /** Writes those of {@code size} values whose bit is set, one after another, into a padded buffer. */
    void compress(long values, long bitmap, int size, long to);

    /** The least value, or the width's greatest if there is none. */
    long min(long values, int count);

    /** The greatest value, or the width's least if there is none. */
    long max(long values, int count);
}

package dev.gatun.kernel;

/** Comparisons, arithmetic and reductions over floats of one width. NaN equals NaN and is greatest, as in SQL. */
interface FloatingKernels {
    /** Sets the bit of each value from {@code low} to {@code high}, neither of which is NaN. */
    void between(long values, int count, double low, double high, long bitmap);

    void less(long left, long right, int count, long bitmap);

    void equal(long left, long right, int count, long bitmap);

    void compute(Arithmetic operation, Arithmetic.Operand left, Arithmetic.Operand right, int count, long to);

    /** The least value, or NaN if there is none. */
    double min(long values, int count);

    /** The greatest value, or negative infinity if there is none. */
    double max(long values, int count);
}

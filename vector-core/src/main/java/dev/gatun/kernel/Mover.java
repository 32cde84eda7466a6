package dev.gatun.kernel;

/** Loops that move values of one width. They are bound by loads and stores, so they have no SIMD form. */
public interface Mover {
    /** {@code to[i] = from[rows[i]]}. */
    void gather(long from, long rows, int count, long to);

    /** {@code to[rows[i]] = from[rows[i]]}. */
    void copyRows(long from, long rows, int count, long to);

    /** {@code to[rows[i]] = from[0]}. */
    void fillRows(long from, long rows, int count, long to);

    /** Extends the sign, or truncates, and then applies {@code mask}, which undoes the extension if unsigned. */
    void toInts(long from, int count, int mask, long to);

    /** As {@link #toInts}. */
    void toLongs(long from, int count, long mask, long to);

    void fromInts(long from, int count, long to);
}

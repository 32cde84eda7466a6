package dev.gatun.kernel;

import static dev.gatun.kernel.Vectors.BYTES;
import static dev.gatun.kernel.Vectors.INTS;
import static dev.gatun.kernel.Vectors.LONGS;
import static dev.gatun.kernel.Vectors.ints;
import static dev.gatun.kernel.Vectors.longs;
import static dev.gatun.kernel.Vectors.widenedBytes;
import static dev.gatun.kernel.Vectors.widenedShorts;
import static dev.gatun.memory.Raw.near;
import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.LSHR;

import dev.gatun.memory.Raw;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;

/**
 * Whole words here; tails go to the scalar twin. Integers are not widened: a sum that wraps and the sum of the upper
 * halves together give the sum of the lower halves.
 */
final class SumSimd extends SumScalar {
    /** So few that the sums of their 16-bit halves fit an int. */
    private static final int MOST_INTS = 1 << 15;

    private static final long INT_MASKS = Species.HAS_MASKS ? 0 : Vectors.maskTable(INTS.length(), Integer.BYTES);
    private static final long LONG_MASKS = Species.HAS_MASKS ? 0 : Vectors.maskTable(LONGS.length(), Long.BYTES);

    @Override
    long sumInts(int width, int mask, long values, long bitmap, int size) {
        int whole = Math.max(size - Vectors.READ_AHEAD, 0) & -64;
        long sum = super.sumInts(width, mask, values + (long) width * whole, bitmap + (whole >>> 3), size - whole);
        for (long start = 0; start < whole; start += MOST_INTS) {
            int count = (int) Math.min(MOST_INTS, whole - start);
            sum += sumFewInts(width, mask, values + width * start, bitmap + (start >>> 3), count);
        }
        return sum;
    }

    private static long sumFewInts(int width, int mask, long values, long bitmap, int whole) {
        IntVector upper = IntVector.zero(INTS);
        IntVector wrapped = upper;
        for (int start = 0; start < whole; start += 64) {
            long word = Raw.getLong(bitmap + (start >>> 3));
            long at = near(values + (long) width * start);
            if (width == Integer.BYTES) {
                for (int lane = 0; lane < 64; lane += INTS.length()) {
                    IntVector vector = masked(ints(at + 4L * lane), word >>> lane);
                    upper = upper.add(vector.lanewise(ASHR, 16));
                    wrapped = wrapped.add(vector);
                }
            } else if (width == Short.BYTES) {
                for (int lane = 0; lane < 64; lane += INTS.length()) {
                    wrapped = wrapped.add(masked(widenedShorts(at + 2L * lane).and(mask), word >>> lane));
                }
            } else {
                for (int lane = 0; lane < 64; lane += INTS.length()) {
                    wrapped = wrapped.add(masked(widenedBytes(at + lane).and(mask), word >>> lane));
                }
            }
        }
        int upperSum = upper.reduceLanes(ADD);
        int lowerSum = wrapped.reduceLanes(ADD) - (upperSum << 16);
        return ((long) upperSum << 16) + lowerSum;
    }

    @Override
    Kernels.SplitSum sumLongs(long values, long bitmap, int size) {
        int whole = size & -64;
        LongVector upper = LongVector.zero(LONGS);
        LongVector wrapped = upper;
        for (int start = 0; start < whole; start += 64) {
            long word = Raw.getLong(bitmap + (start >>> 3));
            long at = near(values + 8L * start);
            for (int lane = 0; lane < 64; lane += LONGS.length()) {
                LongVector vector = maskedLongs(at + 8L * lane, word >>> lane);
                // AVX2 has no signed shift of longs, so each half is made positive by adding 2^31.
                upper = upper.add(vector.add(Long.MIN_VALUE).lanewise(LSHR, 32));
                wrapped = wrapped.add(vector);
            }
        }
        long upperSum = upper.reduceLanes(ADD) - ((long) whole << 31);
        long lowerSum = wrapped.reduceLanes(ADD) - (upperSum << 32);
        Kernels.SplitSum tail = super.sumLongs(values + 8L * whole, bitmap + (whole >>> 3), size - whole);
        return new Kernels.SplitSum(upperSum + tail.upper(), lowerSum + tail.lower());
    }

    @Override
    double sumDoubles(long values, long bitmap, int size) {
        int whole = size & -64;
        int lanes = LONGS.length();
        // Two sums, since each addition takes several cycles.
        DoubleVector even = LongVector.zero(LONGS).reinterpretAsDoubles();
        DoubleVector odd = even;
        for (int start = 0; start < whole; start += 64) {
            long word = Raw.getLong(bitmap + (start >>> 3));
            long at = near(values + 8L * start);
            for (int lane = 0; lane < 64; lane += 2 * lanes) {
                even = even.add(maskedLongs(at + 8L * lane, word >>> lane).reinterpretAsDoubles());
                odd = odd.add(maskedLongs(at + 8L * lane + BYTES, word >>> lane >>> lanes)
                        .reinterpretAsDoubles());
            }
        }
        return even.add(odd).reduceLanes(ADD)
                + super.sumDoubles(values + 8L * whole, bitmap + (whole >>> 3), size - whole);
    }

    /** Zero in the lanes whose bit is clear. */
    private static IntVector masked(IntVector vector, long bits) {
        return Species.HAS_MASKS
                ? IntVector.zero(INTS).blend(vector, VectorMask.fromLong(INTS, bits))
                : vector.and(ints(INT_MASKS + BYTES * (bits & ~(-1L << INTS.length()))));
    }

    private static LongVector maskedLongs(long address, long bits) {
        return Species.HAS_MASKS
                ? LongVector.zero(LONGS).blend(longs(address), VectorMask.fromLong(LONGS, bits))
                : longs(address).and(longs(LONG_MASKS + BYTES * (bits & ~(-1L << LONGS.length()))));
    }
}

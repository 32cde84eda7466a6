package dev.gatun.kernel;

import dev.gatun.memory.Raw;
import java.util.List;
import java.util.function.Supplier;

/**
 * The way in to every kernel, which picks the scalar or SIMD form. {@code width} is a value's size in bytes. Bitmap
 * results fill whole words. Inputs are never read past their end, so they may be foreign memory.
 */
public final class Kernels {
    /** A sum of longs that cannot overflow: it stands for {@code upper * 2^32 + lower}. */
    public record SplitSum(long upper, long lower) {}

    private static final List<Arithmetic> OPERATIONS = List.of(Arithmetic.values());
    private static final Mover[] MOVERS = {new ByteMover(), new ShortMover(), new IntMover(), new LongMover()};
    private static final Integers[] INTEGERS = {
        new Integers(new ByteScalar(), () -> new ByteSimd()),
        new Integers(new ShortScalar(), () -> new ShortSimd()),
        new Integers(new IntScalar(), () -> new IntSimd()),
        new Integers(new LongScalar(), () -> new LongSimd())
    };
    private static final Floats FLOATS = new Floats(new FloatScalar(), () -> new FloatSimd());
    private static final Floats DOUBLES = new Floats(new DoubleScalar(), () -> new DoubleSimd());

    private static final BulkScalar SCALAR = new BulkScalar();
    private static final Tiered<BulkScalar> SELECT = bulk(BulkScalar::select);
    private static final Tiered<BulkScalar> TO_INTS =
            bulk((k, in, count, out) -> k.toInts(1 + count % 2, in, count, -1, out));
    private static final Tiered<BulkScalar> TO_LONGS = bulk((k, in, count, out) -> k.intsToLongs(in, count, -1, out));
    private static final Tiered<BulkScalar> NARROW = bulk(Kernels::exerciseNarrowing);
    private static final Tiered<BulkScalar> MULTIPLY_INTS =
            bulk((k, in, count, out) -> k.multiplyInts(operand(in, count), operand(in + 64, count / 2), count, out));
    private static final Tiered<BulkScalar> ASCII = bulk((k, in, count, _) -> k.isAscii(in, 4L * count));
    private static final Tiered<BulkScalar> SEARCH =
            bulk((k, in, count, _) -> k.indexOf(in, count, in + count + 1, 1 + count % 11));

    private static final SumScalar SCALAR_SUMS = new SumScalar();
    private static final Tiered<SumScalar> SUM_INTS =
            sums((k, in, count, _) -> k.sumInts(1 << (count % 3), -1, in, in, count));
    private static final Tiered<SumScalar> SUM_LONGS = sums((k, in, count, _) -> k.sumLongs(in, in, count));
    private static final Tiered<SumScalar> SUM_DOUBLES = sums((k, in, count, _) -> k.sumDoubles(in, in, count));

    private Kernels() {}

    public static Mover mover(int width) {
        return MOVERS[Integer.numberOfTrailingZeros(width)];
    }

    /** Sets the bit of each integer from {@code low} to {@code high}, a range that the width can hold. */
    public static void between(int width, long values, int count, long low, long high, long bitmap) {
        integers(width).between.run(count, k -> k.between(values, count, low, high, bitmap));
    }

    public static void less(int width, long left, long right, int count, long bitmap) {
        integers(width).less.run(count, k -> k.less(left, right, count, bitmap));
    }

    public static void equal(int width, long left, long right, int count, long bitmap) {
        integers(width).equal.run(count, k -> k.equal(left, right, count, bitmap));
    }

    /** Computes with wrap-around, and returns an n for which no true result's magnitude exceeds 2^n. */
    public static int compute(
            int width, Arithmetic operation, Arithmetic.Operand left, Arithmetic.Operand right, int count, long to) {
        return integers(width).compute.call(count, k -> k.compute(operation, left, right, count, to));
    }

    /** Multiplies ints into longs, and returns what {@link #compute} does. */
    public static int multiplyInts(Arithmetic.Operand left, Arithmetic.Operand right, int count, long to) {
        return MULTIPLY_INTS.call(count, k -> k.multiplyInts(left, right, count, to));
    }

    public static void floatsCompute(
            int width, Arithmetic operation, Arithmetic.Operand left, Arithmetic.Operand right, int count, long to) {
        floats(width).compute.run(count, k -> k.compute(operation, left, right, count, to));
    }

    /** Writes those of {@code size} values whose bit is set, one after another, into a padded buffer. */
    public static void compress(int width, long values, long bitmap, int size, long to) {
        integers(width).compress.run(size, k -> k.compress(values, bitmap, size, to));
    }

    public static long min(int width, long values, int count) {
        return integers(width).min.call(count, k -> k.min(values, count));
    }

    public static long max(int width, long values, int count) {
        return integers(width).max.call(count, k -> k.max(values, count));
    }

    /** Sets the bit of each float from {@code low} to {@code high}, which the width holds and are not NaN. */
    public static void floatsBetween(int width, long values, int count, double low, double high, long bitmap) {
        floats(width).between.run(count, k -> k.between(values, count, low, high, bitmap));
    }

    /** In SQL's order, like the other float kernels: NaN equals NaN and is greatest. */
    public static void floatsLess(int width, long left, long right, int count, long bitmap) {
        floats(width).less.run(count, k -> k.less(left, right, count, bitmap));
    }

    public static void floatsEqual(int width, long left, long right, int count, long bitmap) {
        floats(width).equal.run(count, k -> k.equal(left, right, count, bitmap));
    }

    public static double floatsMin(int width, long values, int count) {
        return floats(width).min.call(count, k -> k.min(values, count));
    }

    public static double floatsMax(int width, long values, int count) {
        return floats(width).max.call(count, k -> k.max(values, count));
    }

    /** Lists, as ints, which of {@code size} bits are set. {@code set} of them are; {@code rows} is padded. */
    public static void select(long bitmap, int size, int set, long rows) {
        if (isSparse(size, set)) {
            SCALAR.select(bitmap, size, rows);
        } else {
            SELECT.run(size, k -> k.select(bitmap, size, rows));
        }
    }

    /**
     * Adds those of {@code size} integers of up to 4 bytes whose bit is set, as {@code set} bits are.
     *
     * @param mask as in {@link #toInts}, and -1 for ints
     */
    public static long sumInts(int width, int mask, long values, long bitmap, int size, int set) {
        return isSparse(size, set)
                ? SCALAR_SUMS.sumInts(width, mask, values, bitmap, size)
                : SUM_INTS.call(size, k -> k.sumInts(width, mask, values, bitmap, size));
    }

    /** As {@link #sumInts}. */
    public static SplitSum sumLongs(long values, long bitmap, int size, int set) {
        return isSparse(size, set)
                ? SCALAR_SUMS.sumLongs(values, bitmap, size)
                : SUM_LONGS.call(size, k -> k.sumLongs(values, bitmap, size));
    }

    /** As {@link #sumInts}. The order of the additions is not defined. */
    public static double sumDoubles(long values, long bitmap, int size, int set) {
        return isSparse(size, set)
                ? SCALAR_SUMS.sumDoubles(values, bitmap, size)
                : SUM_DOUBLES.call(size, k -> k.sumDoubles(values, bitmap, size));
    }

    /** Widens bytes or shorts with their sign, and then applies {@code mask}, which undoes that if they are unsigned. */
    public static void toInts(int width, long from, int count, int mask, long to) {
        TO_INTS.run(count, k -> k.toInts(width, from, count, mask, to));
    }

    /** As {@link #toInts}. */
    public static void intsToLongs(long from, int count, long mask, long to) {
        TO_LONGS.run(count, k -> k.intsToLongs(from, count, mask, to));
    }

    /** Narrows to longs. */
    public static boolean narrowInt128(long values, int count, long to) {
        return narrowInt128(values, count, Long.BYTES, to);
    }

    /** Returns whether all 128-bit integers fit 4 or 8 bytes, signed, and if so has written them to a padded buffer. */
    public static boolean narrowInt128(long values, int count, int width, long to) {
        return NARROW.call(count, k -> k.narrowInt128(values, count, width, to));
    }

    public static boolean isAscii(long bytes, long length) {
        return ASCII.call(length >>> 2, k -> k.isAscii(bytes, length));
    }

    /** Where {@code word} first occurs in {@code text}, or -1. */
    public static int indexOf(long text, int textLength, long word, int wordLength) {
        return wordLength == 0 ? 0 : SEARCH.pick(textLength).indexOf(text, textLength, word, wordLength);
    }

    /** Whether visiting the set bits one by one beats a vector for every few bits. */
    private static boolean isSparse(int size, int set) {
        return set < size >>> 5;
    }

    /** On values that fit and on values that do not, since they take different paths. */
    private static void exerciseNarrowing(BulkScalar kernels, long values, int count, long output) {
        Raw.fill(output, 16L * count, (byte) (count % 5 == 1 ? -1 : 0));
        kernels.narrowInt128(count % 7 == 1 ? values : output, count, count % 3 == 0 ? 8 : 4, output);
    }

    /** Now and then a constant, so that C2 compiles for both kinds. */
    private static Arithmetic.Operand operand(long values, int count) {
        return new Arithmetic.Operand(values, count % 7 == 0);
    }

    private static Integers integers(int width) {
        return INTEGERS[Integer.numberOfTrailingZeros(width)];
    }

    private static Floats floats(int width) {
        return width == Float.BYTES ? FLOATS : DOUBLES;
    }

    private static Tiered<BulkScalar> bulk(Tiered.Exercise<BulkScalar> exercise) {
        // Through Object, so that verifying this class does not load one that needs the vector module.
        return new Tiered<>(SCALAR, () -> BulkScalar.class.cast(new BulkSimd()), exercise);
    }

    private static Tiered<SumScalar> sums(Tiered.Exercise<SumScalar> exercise) {
        return new Tiered<>(SCALAR_SUMS, () -> SumScalar.class.cast(new SumSimd()), exercise);
    }

    private static final class Integers {
        final Tiered<IntegerKernels> between;
        final Tiered<IntegerKernels> less;
        final Tiered<IntegerKernels> equal;
        final Tiered<IntegerKernels> compute;
        final Tiered<IntegerKernels> compress;
        final Tiered<IntegerKernels> min;
        final Tiered<IntegerKernels> max;

        Integers(IntegerKernels scalar, Supplier<IntegerKernels> simd) {
            compute = new Tiered<>(
                    scalar,
                    simd,
                    (k, in, count, out) -> k.compute(
                            OPERATIONS.get(count % 3), operand(in, count), operand(in + 64, count / 2), count, out));
            compress = new Tiered<>(scalar, simd, (k, in, count, out) -> k.compress(in, in, count, out));
            between = new Tiered<>(scalar, simd, (k, in, count, out) -> k.between(in, count, 1, 31, out));
            less = new Tiered<>(scalar, simd, (k, in, count, out) -> k.less(in, in + 64, count, out));
            equal = new Tiered<>(scalar, simd, (k, in, count, out) -> k.equal(in, in + 64, count, out));
            min = new Tiered<>(scalar, simd, (k, in, count, _) -> k.min(in, count));
            max = new Tiered<>(scalar, simd, (k, in, count, _) -> k.max(in, count));
        }
    }

    private static final class Floats {
        final Tiered<FloatingKernels> between;
        final Tiered<FloatingKernels> less;
        final Tiered<FloatingKernels> equal;
        final Tiered<FloatingKernels> compute;
        final Tiered<FloatingKernels> min;
        final Tiered<FloatingKernels> max;

        Floats(FloatingKernels scalar, Supplier<FloatingKernels> simd) {
            compute = new Tiered<>(
                    scalar,
                    simd,
                    (k, in, count, out) -> k.compute(
                            OPERATIONS.get(count % 4), operand(in, count), operand(in + 64, count / 2), count, out));

            between = new Tiered<>(scalar, simd, (k, in, count, out) -> k.between(in, count, 0, 1e-30, out));
            less = new Tiered<>(scalar, simd, (k, in, count, out) -> k.less(in, in + 64, count, out));
            equal = new Tiered<>(scalar, simd, (k, in, count, out) -> k.equal(in, in + 64, count, out));
            min = new Tiered<>(scalar, simd, (k, in, count, _) -> k.min(in, count));
            max = new Tiered<>(scalar, simd, (k, in, count, _) -> k.max(in, count));
        }
    }
}

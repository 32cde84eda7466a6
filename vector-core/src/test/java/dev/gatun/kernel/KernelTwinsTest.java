package dev.gatun.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.column.Bits;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs once for each species. Inputs end exactly at the end of their memory, so an over-read fails the check. */
@Tag("species")
class KernelTwinsTest {
    private static final int LONGEST = 300;
    private static final double[] SPECIAL = {
        Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 0.0, -0.0, 1.5, -1.5, 3e30
    };

    private final SplittableRandom random = new SplittableRandom(7);
    private final MemoryPool pool = new MemoryPool(1 << 26);
    private final Scratch scratch = new Scratch(pool);

    @AfterEach
    void free() {
        scratch.close();
        assertThat(pool.usedBytes()).isZero();
    }

    @Test
    void usesTheSpeciesAskedFor() {
        assertThat(Species.SHAPE.vectorBitSize())
                .isIn(Optional.ofNullable(Integer.getInteger("gatun.vectorBits"))
                        .map(List::of)
                        .orElse(List.of(64, 128, 256, 512)));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4, 8})
    void integers(int width) {
        int which = Integer.numberOfTrailingZeros(width);
        IntegerKernels scalar = List.<IntegerKernels>of(
                        new ByteScalar(), new ShortScalar(), new IntScalar(), new LongScalar())
                .get(which);
        IntegerKernels simd = List.<IntegerKernels>of(new ByteSimd(), new ShortSimd(), new IntSimd(), new LongSimd())
                .get(which);
        for (int length = 0; length <= LONGEST; length++) {
            int count = length;
            long[] first = integers(width, count);
            long[] second = integers(width, count);
            long[] ends = integers(width, 2);
            Arrays.sort(ends);
            long left = store(first, width);
            long right = store(second, width);
            for (IntegerKernels kernels : List.of(scalar, simd)) {
                expectBits(
                        count,
                        out -> kernels.between(left, count, ends[0], ends[1], out),
                        i -> first[i] >= ends[0] && first[i] <= ends[1]);
                expectBits(count, out -> kernels.less(left, right, count, out), i -> first[i] < second[i]);
                expectBits(count, out -> kernels.equal(left, right, count, out), i -> first[i] == second[i]);
                checkArithmetic(kernels, first, second, width);
                checkCompress(kernels, first, width);
                long greatest = -1L >>> (65 - 8 * width);
                assertThat(kernels.min(left, count))
                        .isEqualTo(Arrays.stream(first).min().orElse(greatest));
                assertThat(kernels.max(left, count))
                        .isEqualTo(Arrays.stream(first).max().orElse(~greatest));
                if (width < 8) {
                    long mask = 2 * greatest + 1;
                    expectBits(
                            count,
                            out -> kernels.between(left, count, 2, mask - 1, out),
                            i -> (first[i] & mask) >= 2 && (first[i] & mask) < mask);
                }
            }
            scratch.reset();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 8})
    void floats(int width) {
        List<FloatingKernels> twins = width == 4
                ? List.of(new FloatScalar(), new FloatSimd())
                : List.of(new DoubleScalar(), new DoubleSimd());
        for (int length = 0; length <= LONGEST; length++) {
            int count = length;
            double[] first = floats(count, 1 + length % SPECIAL.length);
            double[] second = floats(count, SPECIAL.length);
            long left = store(first, width);
            long right = store(second, width);
            Comparator<Double> sql = Comparator.comparingDouble(value -> value + 0.0);
            for (FloatingKernels kernels : twins) {
                checkArithmetic(kernels, first, second, width);
                expectBits(
                        count,
                        out -> kernels.between(left, count, -1.5, 0, out),
                        i -> first[i] >= -1.5 && first[i] <= 0);
                expectBits(
                        count, out -> kernels.less(left, right, count, out), i -> sql.compare(first[i], second[i]) < 0);
                expectBits(
                        count,
                        out -> kernels.equal(left, right, count, out),
                        i -> sql.compare(first[i], second[i]) == 0);
                assertThat(sql.compare(
                                kernels.min(left, count),
                                Arrays.stream(first).boxed().min(sql).orElse(Double.NaN)))
                        .isZero();
                assertThat(sql.compare(
                                kernels.max(left, count),
                                Arrays.stream(first).boxed().max(sql).orElse(Double.NEGATIVE_INFINITY)))
                        .isZero();
            }
            scratch.reset();
        }
    }

    @Test
    void selectionsAndSums() {
        for (int count = 0; count <= LONGEST; count++) {
            long[] words = random.longs(Bits.words(LONGEST)).toArray();
            int[] set = BitSet.valueOf(words).get(0, count).stream().toArray();
            long[] longs = integers(8, count);
            double[] doubles = random.ints(count, -1000, 1000).asDoubleStream().toArray();
            for (BulkScalar kernels : bulkTwins()) {
                long rows = scratch.allocate(4L * count).address();
                kernels.select(store(words, 8), count, rows);
                assertThat(IntStream.range(0, set.length)
                                .map(i -> Raw.getInt(rows + 4L * i))
                                .toArray())
                        .isEqualTo(set);
            }
            for (SumScalar kernels : sumTwins()) {
                for (int width : new int[] {1, 2, 4}) {
                    long[] ints = integers(width, count);
                    int mask = random.nextBoolean() ? -1 : -1 >>> (-8 * width);
                    assertThat(kernels.sumInts(width, mask, store(ints, width), store(words, 8), count))
                            .isEqualTo(Arrays.stream(set)
                                    .mapToLong(row -> ints[row] & mask)
                                    .sum());
                }
                Kernels.SplitSum sum = kernels.sumLongs(store(longs, 8), store(words, 8), count);
                assertThat(BigInteger.valueOf(sum.upper()).shiftLeft(32).add(BigInteger.valueOf(sum.lower())))
                        .isEqualTo(Arrays.stream(set)
                                .mapToLong(row -> longs[row])
                                .mapToObj(BigInteger::valueOf)
                                .reduce(BigInteger.ZERO, BigInteger::add));
                assertThat(kernels.sumDoubles(store(doubles, 8), store(words, 8), count))
                        .isEqualTo(Arrays.stream(set)
                                .mapToDouble(row -> doubles[row])
                                .sum());
            }
            scratch.reset();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {Integer.MIN_VALUE, -1, Integer.MAX_VALUE})
    void sumsOfManyExtremeIntsDoNotWrap(int value) {
        int count = 100_000;
        long values = store(LongStream.generate(() -> value).limit(count).toArray(), 4);
        for (SumScalar kernels : sumTwins()) {
            assertThat(kernels.sumInts(
                            4, -1, values, Bits.filled(count, true, scratch).address(), count))
                    .isEqualTo((long) count * value);
        }
    }

    @Test
    void widening() {
        for (int count = 0; count <= LONGEST; count++) {
            long to = scratch.allocate(8L * count).address();
            for (BulkScalar kernels : bulkTwins()) {
                for (int width : new int[] {1, 2, 4}) {
                    long[] values = integers(width, count);
                    long mask = random.nextBoolean() ? -1 : -1L >>> (-8 * width);
                    if (width == 4) {
                        kernels.intsToLongs(store(values, width), count, mask, to);
                    } else {
                        kernels.toInts(width, store(values, width), count, (int) mask, to);
                    }
                    expectValues(to, width == 4 ? 8 : 4, Arrays.stream(values).map(value -> value & mask));
                }
            }
            scratch.reset();
        }
    }

    @Test
    void productsOfInts() {
        for (int count = 1; count <= LONGEST; count++) {
            int shift = random.nextInt(32);
            long[] left = Arrays.stream(integers(4, count))
                    .map(value -> value >> shift)
                    .toArray();
            boolean constant = random.nextBoolean();
            long[] right = integers(4, Math.max(count, 16));
            if (constant) {
                Arrays.fill(right, right[0]);
            }
            long[] exact =
                    IntStream.range(0, count).mapToLong(i -> left[i] * right[i]).toArray();
            for (BulkScalar kernels : bulkTwins()) {
                long to = scratch.allocate(8L * count).address();
                int bits = kernels.multiplyInts(
                        new Arithmetic.Operand(store(left, 4), false),
                        new Arithmetic.Operand(store(constant ? Arrays.copyOf(right, 16) : right, 4), constant),
                        count,
                        to);
                expectValues(to, 8, Arrays.stream(exact));
                assertThat(bits).isLessThanOrEqualTo(62 - shift);
                assertThat(Arrays.stream(exact)).allMatch(product -> Math.abs(product) <= 1L << bits);
            }
            scratch.reset();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 8})
    void narrowingFindsAMisfitAnywhere(int width) {
        for (int count = 1; count <= 40; count++) {
            long natural = count % 3 == 0 ? -1 : Integer.MAX_VALUE;
            long[] lows = Arrays.stream(integers(width, count))
                    .map(low -> low & natural)
                    .toArray();
            for (int misfit = -1; misfit < count; misfit++) {
                long[] pairs = Arrays.stream(lows)
                        .flatMap(low -> LongStream.of(low, low >> 63))
                        .toArray();
                if (misfit >= 0) {
                    int bit = random.nextBoolean() ? 8 * width - 1 : random.nextInt(8 * width, 128);
                    pairs[2 * misfit + bit / 64] ^= 1L << bit;
                }
                for (BulkScalar kernels : bulkTwins()) {
                    long to = scratch.allocate((long) width * count).address();
                    assertThat(kernels.narrowInt128(store(pairs, 8), count, width, to))
                            .isEqualTo(misfit < 0);
                    if (misfit < 0) {
                        expectValues(to, width, Arrays.stream(lows));
                    }
                }
                scratch.reset();
            }
        }
    }

    @Test
    void text() {
        for (int length = 0; length <= LONGEST; length++) {
            for (int attempt = 0; attempt < 10; attempt++) {
                long[] text = random.longs(length, 'a', 'd').toArray();
                long[] word = random.longs(1 + attempt, 'a', 'd').toArray();
                if (length >= word.length && random.nextBoolean()) {
                    System.arraycopy(word, 0, text, length - word.length, word.length);
                }
                boolean ascii = length == 0 || random.nextBoolean();
                if (!ascii) {
                    text[random.nextInt(length)] = 0x80;
                }
                int expected = Collections.indexOfSubList(
                        Arrays.stream(text).boxed().toList(),
                        Arrays.stream(word).boxed().toList());
                for (BulkScalar kernels : bulkTwins()) {
                    assertThat(kernels.isAscii(store(text, 1), length)).isEqualTo(ascii);
                    assertThat(kernels.indexOf(store(text, 1), length, store(word, 1), word.length))
                            .isEqualTo(expected);
                }
                scratch.reset();
            }
        }
    }

    private void checkArithmetic(IntegerKernels kernels, long[] wide, long[] second, int width) {
        int shift = random.nextInt(8 * width);
        long[] first = Arrays.stream(wide).map(value -> value >> shift).toArray();
        boolean constant = first.length > 0 && random.nextBoolean();
        long[] right = constant
                ? LongStream.generate(() -> second[0] >> shift)
                        .limit(64 / width)
                        .toArray()
                : second;
        Arithmetic operation = Arithmetic.values()[random.nextInt(3)];
        long to = scratch.allocate((long) width * first.length).address();
        int bits = kernels.compute(
                operation,
                new Arithmetic.Operand(store(first, width), false),
                new Arithmetic.Operand(store(right, width), constant),
                first.length,
                to);
        for (int i = 0; i < first.length; i++) {
            BigInteger a = BigInteger.valueOf(first[i]);
            BigInteger b = BigInteger.valueOf(right[constant ? 0 : i]);
            BigInteger exact = operation == Arithmetic.ADD
                    ? a.add(b)
                    : operation == Arithmetic.SUBTRACT ? a.subtract(b) : a.multiply(b);
            assertThat((Raw.getLong(to + (long) width * i) ^ exact.longValue()) << (-8 * width))
                    .isZero();
            assertThat(exact.abs()).isLessThanOrEqualTo(BigInteger.TWO.pow(bits));
        }
        assertThat(bits).isLessThanOrEqualTo(Math.max(2 * (8 * width - 1) - shift, 8 * width));
    }

    private void checkArithmetic(FloatingKernels kernels, double[] first, double[] second, int width) {
        for (Arithmetic operation : Arithmetic.values()) {
            long to = scratch.allocate((long) width * first.length).address();
            kernels.compute(
                    operation,
                    new Arithmetic.Operand(store(first, width), false),
                    new Arithmetic.Operand(store(second, width), false),
                    first.length,
                    to);
            for (int i = 0; i < first.length; i++) {
                double exact = switch (operation) {
                    case ADD -> first[i] + second[i];
                    case SUBTRACT -> first[i] - second[i];
                    case MULTIPLY -> first[i] * second[i];
                    case DIVIDE -> first[i] / second[i];
                };
                Double found = width == 4 ? Raw.getFloat(to + 4L * i) : Raw.getDouble(to + 8L * i);
                assertThat(found).isEqualTo(Double.valueOf(width == 4 ? (float) exact : exact));
            }
        }
    }

    private void checkCompress(IntegerKernels kernels, long[] values, int width) {
        long[] words = random.longs(Bits.words(LONGEST)).toArray();
        long[] kept = BitSet.valueOf(words).get(0, values.length).stream()
                .mapToLong(row -> values[row])
                .toArray();
        long to = scratch.allocate((long) width * kept.length).address();
        kernels.compress(store(values, width), store(words, 8), values.length, to);
        expectValues(to, width, Arrays.stream(kept));
    }

    private static List<BulkScalar> bulkTwins() {
        return List.of(new BulkScalar(), new BulkSimd());
    }

    private static List<SumScalar> sumTwins() {
        return List.of(new SumScalar(), new SumSimd());
    }

    private void expectValues(long found, int width, LongStream expected) {
        long[] values = expected.toArray();
        int bytes = width * values.length;
        assertThat(Raw.getBytes(found, bytes)).isEqualTo(Raw.getBytes(store(values, width), bytes));
    }

    private void expectBits(int count, LongConsumer kernel, IntPredicate expected) {
        long bitmap = scratch.allocate(Bits.bytes(count)).fill(0x5A).address();
        kernel.accept(bitmap);
        assertThat(IntStream.range(0, count).filter(i -> Bits.get(bitmap, i) != expected.test(i)))
                .as("wrong bits of %d", count)
                .isEmpty();
    }

    private long[] integers(int width, int count) {
        int spare = 64 - 8 * width;
        return LongStream.generate(() -> switch (random.nextInt(5)) {
                    case 0 -> Long.MIN_VALUE >> spare;
                    case 1 -> Long.MAX_VALUE >> spare;
                    case 2 -> random.nextLong(-3, 4);
                    default -> random.nextLong() >> spare;
                })
                .limit(count)
                .toArray();
    }

    private double[] floats(int count, int kinds) {
        return random.ints(count, 0, kinds)
                .mapToDouble(kind -> (float) SPECIAL[kind])
                .toArray();
    }

    private long store(double[] values, int width) {
        return store(
                Arrays.stream(values)
                        .mapToLong(value ->
                                width == 4 ? Float.floatToIntBits((float) value) : Double.doubleToLongBits(value))
                        .toArray(),
                width);
    }

    private long store(long[] values, int width) {
        MemorySegment memory = Arena.global().allocate((long) width * values.length);
        scratch.hold(Buffer.wrap(memory.address(), memory.byteSize(), Buffer.Origin.FOREIGN, () -> {}));
        for (int at = 0; at < memory.byteSize(); at++) {
            memory.set(ValueLayout.JAVA_BYTE, at, (byte) (values[at / width] >> (8 * (at % width))));
        }
        return memory.address();
    }
}

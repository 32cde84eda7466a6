package dev.gatun.bench.jmh;

import dev.gatun.column.Bits;
import dev.gatun.kernel.Arithmetic;
import dev.gatun.kernel.Kernels;
import dev.gatun.memory.Raw;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.Blackhole;

/** Kernels against their scalar twins, each in a JVM of its own. Times are per batch. */
public class KernelBenchmark extends NativeBenchmark {
    /** {@code between} and {@code select} on wider values are in {@link RangeFilterBenchmark}. */
    public enum Kernel {
        BETWEEN_BYTES,
        LESS_INTS,
        EQUAL_LONGS,
        MIN_INTS,
        MAX_LONGS,
        BETWEEN_DOUBLES,
        MIN_DOUBLES,
        SUM_INTS,
        SUM_LONGS,
        SUM_DOUBLES,
        MULTIPLY_INTS,
        MULTIPLY_LONGS,
        COMPRESS_SHORTS,
        COMPRESS_LONGS,
        WIDEN_BYTES,
        NARROW_INT128,
        IS_ASCII,
        INDEX_OF
    }

    private static final int ABSENT_WORD_BYTES = 7;

    @Param
    public Kernel kernel = Kernel.SUM_INTS;

    private long left;
    private long right;
    private long output;
    private long word;
    private long everyRow;
    private long halfTheRows;

    @Setup
    public void fill() {
        int width = switch (kernel) {
            case BETWEEN_BYTES, WIDEN_BYTES, IS_ASCII, INDEX_OF -> Byte.BYTES;
            case COMPRESS_SHORTS -> Short.BYTES;
            case LESS_INTS, MIN_INTS, SUM_INTS, MULTIPLY_INTS -> Integer.BYTES;
            case EQUAL_LONGS,
                    MULTIPLY_LONGS,
                    COMPRESS_LONGS,
                    MAX_LONGS,
                    SUM_LONGS,
                    BETWEEN_DOUBLES,
                    MIN_DOUBLES,
                    SUM_DOUBLES,
                    NARROW_INT128 -> Long.BYTES;
        };
        left = percentiles(width, 2 * ROWS);
        right = percentiles(width, ROWS);
        output = memory.allocate(8L * ROWS).address();
        everyRow = Bits.filled(ROWS, true, memory).address();
        halfTheRows = memory.allocate(Bits.bytes(ROWS)).address();
        word = percentiles(Byte.BYTES, ABSENT_WORD_BYTES);
        for (int row = 0; row < ROWS; row++) {
            Bits.set(halfTheRows, row, random.nextBoolean());
            switch (kernel) {
                case BETWEEN_DOUBLES, MIN_DOUBLES, SUM_DOUBLES ->
                    Raw.putDouble(left + 8L * row, random.nextDouble(100));
                case NARROW_INT128 -> Raw.putLong(left + 16L * row + 8, 0);
                default -> {}
            }
        }
    }

    @Benchmark
    public void simd(Blackhole result) {
        call(result);
    }

    @Benchmark
    @Fork(value = 1, jvmArgsAppend = SCALAR)
    public void scalarTwin(Blackhole result) {
        call(result);
    }

    private void call(Blackhole result) {
        switch (kernel) {
            case BETWEEN_BYTES -> Kernels.between(Byte.BYTES, left, ROWS, 20, 70, output);
            case LESS_INTS -> Kernels.less(Integer.BYTES, left, right, ROWS, output);
            case EQUAL_LONGS -> Kernels.equal(Long.BYTES, left, right, ROWS, output);
            case MIN_INTS -> result.consume(Kernels.min(Integer.BYTES, left, ROWS));
            case MAX_LONGS -> result.consume(Kernels.max(Long.BYTES, left, ROWS));
            case BETWEEN_DOUBLES -> Kernels.floatsBetween(Double.BYTES, left, ROWS, 20, 70, output);
            case MIN_DOUBLES -> result.consume(Kernels.floatsMin(Double.BYTES, left, ROWS));
            case SUM_INTS -> result.consume(Kernels.sumInts(Integer.BYTES, -1, left, everyRow, ROWS, ROWS));
            case SUM_LONGS -> result.consume(Kernels.sumLongs(left, everyRow, ROWS, ROWS));
            case SUM_DOUBLES -> result.consume(Kernels.sumDoubles(left, everyRow, ROWS, ROWS));
            case MULTIPLY_INTS -> result.consume(Kernels.multiplyInts(operand(left), operand(right), ROWS, output));
            case MULTIPLY_LONGS ->
                result.consume(
                        Kernels.compute(Long.BYTES, Arithmetic.MULTIPLY, operand(left), operand(right), ROWS, output));
            case COMPRESS_SHORTS -> Kernels.compress(Short.BYTES, left, halfTheRows, ROWS, output);
            case COMPRESS_LONGS -> Kernels.compress(Long.BYTES, left, halfTheRows, ROWS, output);
            case WIDEN_BYTES -> Kernels.toInts(Byte.BYTES, left, ROWS, -1, output);
            case NARROW_INT128 -> result.consume(Kernels.narrowInt128(left, ROWS, output));
            case IS_ASCII -> result.consume(Kernels.isAscii(left, ROWS));
            case INDEX_OF -> result.consume(Kernels.indexOf(left, ROWS, word, ABSENT_WORD_BYTES));
        }
    }

    private static Arithmetic.Operand operand(long values) {
        return new Arithmetic.Operand(values, false);
    }
}

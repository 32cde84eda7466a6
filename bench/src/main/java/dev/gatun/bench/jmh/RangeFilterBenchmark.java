package dev.gatun.bench.jmh;

import dev.gatun.column.Bits;
import dev.gatun.column.Selection;
import dev.gatun.kernel.Kernels;
import dev.gatun.memory.Raw;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** A range filter from a batch of integers to the list of its rows that pass. Times are per batch. */
public class RangeFilterBenchmark extends NativeBenchmark {
    static final int GOAL = 3;

    /** More rows than a branch predictor can learn, and few enough for the second-level cache. */
    private static final int BATCHES = 16;

    @Param({"4", "8"})
    public int width;

    @Param({"1", "10", "50", "90"})
    public int percent;

    private long values;
    private long bitmap;
    private long rows;
    private int low;
    private int high;
    private int batch;

    @Setup
    public void fill() {
        values = percentiles(width, BATCHES * ROWS);
        bitmap = memory.allocate(Bits.bytes(ROWS)).address();
        rows = memory.allocate(4L * ROWS).address();
        low = 5;
        high = low + percent - 1;
    }

    /** Afterwards, so that the other forms leave no trace in the JIT's profile of the one that is timed. */
    @Override
    public void close() {
        Set<List<Integer>> answers = new HashSet<>();
        for (IntSupplier form : List.<IntSupplier>of(this::simd, this::branchFree, this::branching)) {
            batch = 0;
            answers.add(IntStream.range(0, form.getAsInt())
                    .mapToObj(at -> Selection.row(rows, at))
                    .toList());
        }
        super.close();
        if (answers.size() > 1) {
            throw new IllegalStateException("the forms select different rows");
        }
    }

    @Benchmark
    public int simd() {
        return kernels();
    }

    @Benchmark
    @Fork(value = 1, jvmArgsAppend = SCALAR)
    public int scalarTwin() {
        return kernels();
    }

    @Benchmark
    public int branchFree() {
        return width == Integer.BYTES
                ? branchFreeInts(nextBatch(), low, high, rows)
                : branchFreeLongs(nextBatch(), low, high, rows);
    }

    @Benchmark
    public int branching() {
        return width == Integer.BYTES
                ? branchingInts(nextBatch(), low, high, rows)
                : branchingLongs(nextBatch(), low, high, rows);
    }

    private int kernels() {
        Kernels.between(width, nextBatch(), ROWS, low, high, bitmap);
        int count = Bits.count(bitmap, ROWS);
        Kernels.select(bitmap, ROWS, count, rows);
        return count;
    }

    private long nextBatch() {
        batch = (batch + 1) % BATCHES;
        return values + (long) batch * ROWS * width;
    }

    // These two use the sign of a difference, since C2 may compile a conditional expression to a branch.
    private static int branchFreeInts(long values, int low, int high, long rows) {
        long span = Integer.toUnsignedLong(high - low);
        long count = 0;
        for (int row = 0; row < ROWS; row++) {
            Raw.putInt(rows + 4 * count, row);
            count += (Integer.toUnsignedLong(Raw.getInt(values + 4L * row) - low) - span - 1) >>> 63;
        }
        return (int) count;
    }

    /** Has an edge on the kernel: it is right only while the differences do not overflow. */
    private static int branchFreeLongs(long values, long low, long high, long rows) {
        long count = 0;
        for (int row = 0; row < ROWS; row++) {
            long value = Raw.getLong(values + 8L * row);
            Raw.putInt(rows + 4 * count, row);
            count += ~((value - low) | (high - value)) >>> 63;
        }
        return (int) count;
    }

    private static int branchingInts(long values, int low, int high, long rows) {
        int count = 0;
        for (int row = 0; row < ROWS; row++) {
            if (Integer.compareUnsigned(Raw.getInt(values + 4L * row) - low, high - low) <= 0) {
                Raw.putInt(rows + 4L * count++, row);
            }
        }
        return count;
    }

    private static int branchingLongs(long values, long low, long high, long rows) {
        int count = 0;
        for (int row = 0; row < ROWS; row++) {
            if (Long.compareUnsigned(Raw.getLong(values + 8L * row) - low, high - low) <= 0) {
                Raw.putInt(rows + 4L * count++, row);
            }
        }
        return count;
    }
}

package dev.gatun.bench.jmh;

import dev.gatun.bench.mechanism.Crew;
import dev.gatun.column.Batch;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The settings that all benchmarks here start from, and their native memory. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 6, time = 400, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 250, timeUnit = TimeUnit.MILLISECONDS)
@Fork(value = 1, jvmArgsAppend = NativeBenchmark.SIMD)
public abstract class NativeBenchmark {
    static final String SIMD = "-Dgatun.simd=eager";
    static final String SCALAR = "-Dgatun.simd=off";
    static final int ROWS = Batch.DEFAULT_ROWS;

    final MemoryPool pool = new MemoryPool(1L << 31);
    /** Lasts for the whole trial. */
    final Scratch memory = new Scratch(pool);

    final Crew crew = new Crew();
    final SplittableRandom random = new SplittableRandom(1);

    @TearDown
    public void close() {
        crew.close();
        memory.close();
        pool.close();
    }

    /** The address of {@code count} random integers of {@code width} bytes, from 0 up to 100. */
    long percentiles(int width, int count) {
        long values = memory.allocate((long) width * count).address();
        for (int index = 0; index < count; index++) {
            // Little-endian, so the zeros that reach past this value are overwritten by the next, or are padding.
            Raw.putLong(values + (long) width * index, random.nextInt(100));
        }
        return values;
    }
}

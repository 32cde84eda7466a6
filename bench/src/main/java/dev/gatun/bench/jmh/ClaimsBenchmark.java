package dev.gatun.bench.jmh;

import dev.gatun.bench.mechanism.Claims;
import java.lang.foreign.MemorySegment;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/** Adds up a column in memory on all cores. Times are per batch. Files are in the {@code mechanisms} suite. */
@OperationsPerInvocation(ClaimsBenchmark.BATCHES)
public class ClaimsBenchmark extends NativeBenchmark {
    static final int BATCHES = 1 << 13;

    private final int threads = Runtime.getRuntime().availableProcessors();
    private final MemorySegment column =
            memory.allocate((long) BATCHES * Claims.BATCH_BYTES).fill(1).segment();

    @Benchmark
    public long engine() throws Exception {
        return Claims.CHUNKED.sum(column, threads, crew);
    }

    @Benchmark
    public long oneBatchAtATime() throws Exception {
        return Claims.ONE_BATCH.sum(column, threads, crew);
    }
}

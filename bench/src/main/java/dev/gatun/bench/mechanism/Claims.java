package dev.gatun.bench.mechanism;

import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.kernel.Kernels;
import dev.gatun.memory.Buffer;
import dev.gatun.scan.ChunkClaims;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;

/** The two ways to deal a scan's batches to threads, on a job that adds up a column of longs. */
public enum Claims {
    CHUNKED {
        @Override
        void work(ChunkClaims chunks, AtomicLong counter, long batches, LongConsumer reader) {
            for (ChunkClaims.Chunk chunk = chunks.claim(); chunk != null; chunk = chunks.claim()) {
                for (long batch = chunk.start(); batch < chunk.end(); batch++) {
                    reader.accept(batch);
                }
            }
        }
    },
    ONE_BATCH {
        @Override
        void work(ChunkClaims chunks, AtomicLong counter, long batches, LongConsumer reader) {
            for (long batch = counter.getAndIncrement(); batch < batches; batch = counter.getAndIncrement()) {
                reader.accept(batch);
            }
        }
    };

    public static final int BATCH_BYTES = Batch.DEFAULT_ROWS * Long.BYTES;

    private static final long EVERY_ROW = Buffer.permanent(
                    MemorySegment.ofArray(new long[Bits.words(Batch.DEFAULT_ROWS)]))
            .fill(-1)
            .address();

    abstract void work(ChunkClaims chunks, AtomicLong counter, long batches, LongConsumer reader);

    /** Adds up the whole batches of {@code column}, on {@code threads} threads of which this is one. */
    public long sum(MemorySegment column, int threads, Crew crew) throws Exception {
        long batches = column.byteSize() / BATCH_BYTES;
        ChunkClaims chunks = new ChunkClaims(batches, BATCH_BYTES);
        AtomicLong counter = new AtomicLong();
        AtomicLong total = new AtomicLong();
        Runnable share = () -> {
            long[] sum = {0};
            work(chunks, counter, batches, batch -> {
                Kernels.SplitSum part = Kernels.sumLongs(
                        column.address() + batch * BATCH_BYTES, EVERY_ROW, Batch.DEFAULT_ROWS, Batch.DEFAULT_ROWS);
                sum[0] += (part.upper() << Integer.SIZE) + part.lower();
            });
            total.addAndGet(sum[0]);
        };
        crew.run(threads - 1, _ -> share.run(), Executors.callable(share));
        return total.get();
    }
}

package dev.gatun.bench.mechanism;

import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.Selection;
import dev.gatun.kernel.Kernels;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.scan.ChunkClaims;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.function.Consumer;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.IntVector;

/**
 * The naive Gather, through one {@link ArrayBlockingQueue}. It scans and filters with the engine's own claims and
 * kernels, so only the hand-over differs. Unlike the engine it does not keep the rows in order.
 */
final class QueueGather implements AutoCloseable {
    private static final int BATCH_ROWS = Batch.DEFAULT_ROWS;
    private static final int QUEUED_BATCHES = 64;
    private static final Object END = new Object();

    private final Crew crew = new Crew();
    private final MemoryPool pool = new MemoryPool(1 << 30);
    private final IntVector keys;
    private final BigIntVector payload;
    private final int below;

    /** Takes the rows that a batch's filter kept. */
    @FunctionalInterface
    private interface Sender {
        void send(long values, long rows, int count, BlockingQueue<Object> queue) throws InterruptedException;
    }

    QueueGather(IntVector keys, BigIntVector payload, int below) {
        this.keys = keys;
        this.payload = payload;
        this.below = below;
    }

    Tally perRow(int producers, Tally tally) throws Exception {
        Sender sender = (values, rows, count, queue) -> {
            for (int index = 0; index < count; index++) {
                queue.put(value(values, rows, index));
            }
        };
        gather(producers, QUEUED_BATCHES * BATCH_ROWS, sender, row -> tally.add((Long) row));
        return tally;
    }

    Tally perBatch(int producers, Tally tally) throws Exception {
        Sender sender = (values, rows, count, queue) -> {
            long[] batch = new long[count];
            for (int index = 0; index < count; index++) {
                batch[index] = value(values, rows, index);
            }
            queue.put(batch);
        };
        gather(producers, QUEUED_BATCHES, sender, item -> {
            long[] batch = (long[]) item;
            tally.addBatch(batch.length, row -> batch[row]);
        });
        return tally;
    }

    @Override
    public void close() {
        crew.close();
        pool.close();
    }

    private void gather(int producers, int capacity, Sender sender, Consumer<Object> consumer) throws Exception {
        BlockingQueue<Object> queue = new ArrayBlockingQueue<>(capacity);
        ChunkClaims claims = new ChunkClaims(
                Math.ceilDiv(keys.getValueCount(), BATCH_ROWS), (long) BATCH_ROWS * (Integer.BYTES + Long.BYTES));
        crew.run(producers, _ -> produce(claims, sender, queue), () -> {
            for (int running = producers; running > 0; ) {
                Object item = queue.take();
                if (END.equals(item)) {
                    running--;
                } else {
                    consumer.accept(item);
                }
            }
            return true;
        });
    }

    private void produce(ChunkClaims claims, Sender sender, BlockingQueue<Object> queue) throws InterruptedException {
        try (Scratch scratch = new Scratch(pool)) {
            long bitmap = scratch.allocate(Bits.bytes(BATCH_ROWS)).address();
            long rows = scratch.allocate(4L * BATCH_ROWS).address();
            for (ChunkClaims.Chunk chunk = claims.claim(); chunk != null; chunk = claims.claim()) {
                for (long first = chunk.start() * BATCH_ROWS; first < chunk.end() * BATCH_ROWS; first += BATCH_ROWS) {
                    int size = (int) Math.min(BATCH_ROWS, keys.getValueCount() - first);
                    long batchKeys = keys.getDataBufferAddress() + Integer.BYTES * first;
                    Kernels.between(Integer.BYTES, batchKeys, size, Integer.MIN_VALUE, below - 1, bitmap);
                    int count = Bits.count(bitmap, size);
                    Kernels.select(bitmap, size, count, rows);
                    sender.send(payload.getDataBufferAddress() + Long.BYTES * first, rows, count, queue);
                }
            }
        } finally {
            queue.put(END);
        }
    }

    private static long value(long values, long rows, int index) {
        return Raw.getLong(values + (long) Long.BYTES * Selection.row(rows, index));
    }
}

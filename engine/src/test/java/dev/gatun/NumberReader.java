package dev.gatun;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/** A caller's reader of one BIGINT column {@code n}. */
final class NumberReader extends ArrowReader {
    interface Batches {
        /** The values of the batch with this number, or null after the last. */
        long[] get(int number) throws IOException, InterruptedException;
    }

    final AtomicInteger loads = new AtomicInteger();
    final AtomicInteger closes = new AtomicInteger();
    private final Batches batches;

    NumberReader(BufferAllocator allocator, Batches batches) {
        super(allocator);
        this.batches = batches;
    }

    static NumberReader of(BufferAllocator allocator, long[]... batches) {
        return new NumberReader(allocator, number -> number < batches.length ? batches[number] : null);
    }

    @Override
    public boolean loadNextBatch() throws IOException {
        long[] values;
        try {
            values = batches.get(loads.getAndIncrement());
        } catch (InterruptedException _) {
            throw new InterruptedIOException();
        }
        if (values == null) {
            return false;
        }
        VectorSchemaRoot root = getVectorSchemaRoot();
        BigIntVector vector = (BigIntVector) root.getVector(0);
        vector.allocateNew(values.length);
        for (int row = 0; row < values.length; row++) {
            vector.set(row, values[row]);
        }
        root.setRowCount(values.length);
        return true;
    }

    @Override
    public long bytesRead() {
        return 0;
    }

    @Override
    protected void closeReadSource() {
        closes.incrementAndGet();
    }

    @Override
    protected Schema readSchema() {
        return new Schema(List.of(Field.nullable("n", new ArrowType.Int(64, true))));
    }
}

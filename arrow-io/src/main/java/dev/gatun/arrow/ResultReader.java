package dev.gatun.arrow;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.gatun.arrow.ipc.TypeWriter;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Buffer;
import dev.gatun.pipeline.Results;
import dev.gatun.type.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.ForeignAllocation;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;

/**
 * A query's rows as Arrow vectors over the engine's buffers, uncopied. The next batch replaces them; vectors
 * transferred out of the root outlive this reader and the engine. A query's failure is a {@link GatunException}.
 */
public final class ResultReader extends ArrowReader {
    private final Schema schema;
    private final Results<ArrowBlock> results;
    private final Runnable onClose;

    /** Guards the root, against a close from another thread. */
    private final ReentrantLock lock = new ReentrantLock();

    private final AtomicBoolean closed = new AtomicBoolean();
    private final AtomicLong bytesRead = new AtomicLong();

    /** Takes over {@code results}. {@code onClose} runs once, when this is closed. */
    public ResultReader(Schema schema, Results<ArrowBlock> results, BufferAllocator allocator, Runnable onClose) {
        super(allocator);
        this.schema = schema;
        this.results = results;
        this.onClose = onClose;
    }

    @Override
    public VectorSchemaRoot getVectorSchemaRoot() throws IOException {
        lock.lock();
        try {
            checkOpen();
            return super.getVectorSchemaRoot();
        } finally {
            lock.unlock();
        }
    }

    @Override
    public boolean loadNextBatch() throws IOException {
        lock.lock();
        try {
            VectorSchemaRoot root = getVectorSchemaRoot();
            root.clear();
            ArrowBlock block = results.next();
            if (block != null) {
                load(block, root);
            }
            return block != null;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public long bytesRead() {
        return bytesRead.get();
    }

    /** Cancels the query if it still runs, and frees the root. Safe while another thread waits for a batch. */
    @Override
    public void close(boolean closeReadSource) throws IOException {
        if (closed.getAndSet(true)) {
            return;
        }
        try {
            // First, to end the wait of a thread that holds the lock.
            closeReadSource();
            closeRoot();
        } finally {
            onClose.run();
        }
    }

    @Override
    protected void closeReadSource() {
        results.close();
    }

    @Override
    protected org.apache.arrow.vector.types.pojo.Schema readSchema() {
        FlatBufferBuilder builder = new FlatBufferBuilder();
        builder.finish(TypeWriter.write(schema, builder));
        return org.apache.arrow.vector.types.pojo.Schema.convertSchema(
                org.apache.arrow.flatbuf.Schema.getRootAsSchema(builder.dataBuffer()));
    }

    private void closeRoot() throws IOException {
        lock.lock();
        try {
            super.close(false);
        } finally {
            lock.unlock();
        }
    }

    private void checkOpen() {
        if (closed.get()) {
            throw new GatunException(ErrorCode.CLOSED, "the result is closed");
        }
    }

    private void load(ArrowBlock block, VectorSchemaRoot root) {
        try {
            List<OutputColumn> columns = block.columns(schema);
            for (int index = 0; index < columns.size(); index++) {
                load(columns.get(index), root.getVector(index));
            }
            root.setRowCount(block.rows());
            bytesRead.addAndGet(block.bytes());
        } catch (RuntimeException cause) {
            GatunException failure = cause instanceof OutOfMemoryException
                    ? new GatunException(
                            ErrorCode.OUT_OF_MEMORY,
                            "the Arrow allocator refused a batch: " + cause.getMessage(),
                            cause)
                    : GatunException.from(cause);
            // The batch is lost, so the query must not go on without it.
            results.cancel(failure);
            results.close();
            root.clear();
            throw failure;
        } finally {
            block.release();
        }
    }

    private void load(OutputColumn column, FieldVector vector) {
        List<ArrowBuf> buffers = new ArrayList<>();
        try {
            if (column.omitsValidity()) {
                buffers.add(allocator.getEmpty());
            }
            column.forEachBuffer(buffer -> buffers.add(wrap(buffer)));
            vector.loadFieldBuffers(new ArrowFieldNode(column.rows(), column.nulls()), buffers);
        } finally {
            buffers.forEach(ArrowBuf::close);
        }
        List<FieldVector> children = vector.getChildrenFromFields();
        if (children.size() != column.children().size()) {
            throw new GatunException(
                    ErrorCode.UNSUPPORTED,
                    "Arrow's vectors cannot hold " + column.type() + ", whose field names repeat");
        }
        for (int index = 0; index < children.size(); index++) {
            load(column.children().get(index), children.get(index));
        }
    }

    private ArrowBuf wrap(Buffer buffer) {
        Loan loan = new Loan(buffer);
        try {
            return allocator.wrapForeignAllocation(loan);
        } catch (RuntimeException failure) {
            loan.release0();
            throw failure;
        }
    }

    private static final class Loan extends ForeignAllocation {
        private final Buffer buffer;

        /** Arrow releases an allocation after some failures to wrap it, and not after others. */
        private final AtomicBoolean returned = new AtomicBoolean();

        Loan(Buffer buffer) {
            super(buffer.size(), buffer.address());
            this.buffer = buffer;
            buffer.retain();
        }

        @Override
        protected void release0() {
            if (!returned.getAndSet(true)) {
                buffer.release();
            }
        }
    }
}

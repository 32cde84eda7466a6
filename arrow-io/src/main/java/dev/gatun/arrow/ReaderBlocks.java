package dev.gatun.arrow;

import dev.gatun.arrow.array.ArrowField;
import dev.gatun.arrow.array.RecordBlock;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.MemoryPool;
import dev.gatun.type.Schema;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.jspecify.annotations.Nullable;

/** The batches of a caller's reader, each safe from whatever the reader does next. Does not close the reader. */
final class ReaderBlocks implements AutoCloseable {
    private static final String ORIGIN = "the ArrowReader";

    /** By name, because the class is not public. */
    private static final String C_DATA_READER = "org.apache.arrow.c.ArrowArrayStreamReader";

    private final ArrowReader reader;
    private final VectorIntake intake;

    ReaderBlocks(ArrowReader reader, MemoryPool pool) {
        this.reader = reader;
        this.intake = new VectorIntake(ORIGIN, root(), reader, givesFreshBuffers(reader), pool);
    }

    Schema schema() {
        return ArrowField.toSchema(intake.fields());
    }

    List<Integer> allColumns() {
        return intake.allColumns();
    }

    /** The given columns of the next batch that has rows, which the caller must release; null after the last. */
    @Nullable
    RecordBlock next(List<Integer> columns) {
        while (call(reader::loadNextBatch)) {
            VectorSchemaRoot root = root();
            if (root.getRowCount() != 0) {
                return intake.take(root, columns);
            }
            if (Thread.currentThread().isInterrupted()) {
                throw new GatunException(ErrorCode.CANCELLED, "reading was cancelled: the thread was interrupted");
            }
        }
        return null;
    }

    @Override
    public void close() {
        intake.close();
    }

    /** Runs the caller's code, whose failures are not the engine's. */
    static <T> T call(Callable<T> action) {
        try {
            return action.call();
        } catch (GatunException failure) {
            // The reader is another query's result, and its error already has the right code.
            throw failure;
        } catch (Exception | LinkageError failure) {
            throw new GatunException(ErrorCode.IO, ORIGIN + " failed: " + failure, failure);
        }
    }

    private VectorSchemaRoot root() {
        return call(reader::getVectorSchemaRoot);
    }

    /**
     * Whether the reader is known never to write to a batch that it has delivered. Any other may refill its buffers
     * in place, which shows only once the rows are lost; and taking the buffers away would break one that does.
     */
    private static boolean givesFreshBuffers(ArrowReader reader) {
        return reader instanceof ArrowStreamReader
                || reader instanceof ArrowFileReader
                || reader instanceof ResultReader
                || reader.getClass().getName().equals(C_DATA_READER);
    }
}

package dev.gatun.scan;

import dev.gatun.column.Batch;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Pull;
import dev.gatun.pipeline.Run;
import dev.gatun.pipeline.Source;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A parallel scan over numbered units of work, which tasks claim by {@link ChunkClaims}. */
public final class ChunkedScan implements Source.Scan {
    /** Reads units for one task. */
    public interface UnitReader extends AutoCloseable {
        /** Moves to the start of a unit. Units come in ascending order. */
        void seek(long unit);

        /** The unit's next rows, alive until {@code scratch} is reset, or null after its last. */
        @Nullable
        Batch next(Scratch scratch);

        @Override
        default void close() {}
    }

    /**
     * How much there is to read.
     *
     * @param rows about how many in all, which decides the number of tasks
     * @param bytesPerUnit about how many are read for one unit, which decides the size of chunks
     */
    public record Extent(long units, long rows, long bytesPerUnit) {}

    /** Fewer are read in less time than it takes to wake a worker. */
    private static final int BATCHES_PER_TASK = 4;

    private final ChunkClaims claims;
    private final int parallelism;
    private final Supplier<UnitReader> readers;
    private final Runnable onClose;

    /** @param onClose releases the data; may throw to fail the query */
    public ChunkedScan(Run run, Extent extent, Supplier<UnitReader> readers, Runnable onClose) {
        long worthwhile = Math.min(extent.units(), extent.rows() / run.batchRows() / BATCHES_PER_TASK);
        this.claims = new ChunkClaims(extent.units(), extent.bytesPerUnit());
        this.parallelism = Math.clamp(worthwhile, 1, run.threads());
        this.readers = readers;
        this.onClose = onClose;
    }

    @Override
    public int parallelism() {
        return parallelism;
    }

    @Override
    public Source.Reader open(int task, Runnable wake) {
        return new ChunkReader(readers.get());
    }

    @Override
    public void close() {
        onClose.run();
    }

    private final class ChunkReader implements Source.Reader {
        private final UnitReader units;
        private ChunkClaims.@Nullable Chunk chunk;
        private long unit;

        ChunkReader(UnitReader units) {
            this.units = units;
        }

        @Override
        public Pull next(Scratch scratch) {
            if (chunk == null) {
                chunk = claims.claim();
                if (chunk == null) {
                    return Pull.Pause.FINISHED;
                }
                unit = chunk.start();
                units.seek(unit);
            }
            ChunkClaims.Chunk claimed = chunk;
            while (true) {
                Batch batch = units.next(scratch);
                if (batch != null) {
                    return new Pull.Rows(batch, claimed.start());
                }
                if (++unit == claimed.end()) {
                    chunk = null;
                    return new Pull.ChunkEnd(claimed.start(), claimed.end());
                }
                units.seek(unit);
            }
        }

        @Override
        public void close() {
            units.close();
        }
    }
}

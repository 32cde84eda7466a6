package dev.gatun.arrow;

import dev.gatun.arrow.array.RecordBlock;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.MemoryPool;
import dev.gatun.pipeline.Source;
import dev.gatun.scan.BlockStream;
import dev.gatun.scan.StreamScan;
import dev.gatun.scan.TableSource;
import dev.gatun.type.Schema;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/** A reader's batches, scanned once as they arrive, in constant memory. */
public final class ArrowStreamTable implements TableSource, AutoCloseable {
    private final ArrowReader reader;
    private final ReaderBlocks blocks;
    private final AtomicBoolean taken = new AtomicBoolean();

    /** Takes over {@code reader}, and closes it when its scan ends, when this is closed unscanned, or on failure. */
    public ArrowStreamTable(ArrowReader reader, MemoryPool pool) {
        this.reader = reader;
        try {
            this.blocks = new ReaderBlocks(reader, pool);
        } catch (RuntimeException failure) {
            try {
                reader.close();
            } catch (IOException | RuntimeException second) {
                failure.addSuppressed(second);
            }
            throw failure;
        }
    }

    @Override
    public Schema schema() {
        return blocks.schema();
    }

    @Override
    public Source scan(List<Integer> columns) {
        return run -> {
            if (taken.getAndSet(true)) {
                throw new GatunException(
                        ErrorCode.CLOSED,
                        "a stream can be scanned only once, and this one has been scanned or closed."
                                + " Register its reader as a table to read it again");
            }
            return StreamScan.start(run, new BlockStream() {
                @Override
                public @Nullable Arrival next() {
                    RecordBlock block = blocks.next(columns);
                    return block == null ? null : new Arrival(block, block);
                }

                @Override
                public void close() {
                    closeReader();
                }
            });
        };
    }

    /** Closes the reader, unless a scan has taken it over. */
    @Override
    public void close() {
        if (!taken.getAndSet(true)) {
            closeReader();
        }
    }

    @Override
    public String toString() {
        return "Arrow stream";
    }

    private void closeReader() {
        blocks.close();
        ReaderBlocks.call(() -> {
            reader.close();
            return reader;
        });
    }
}

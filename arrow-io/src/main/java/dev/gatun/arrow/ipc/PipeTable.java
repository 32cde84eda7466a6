package dev.gatun.arrow.ipc;

import dev.gatun.arrow.array.ArrowField;
import dev.gatun.arrow.array.RecordBlock;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.pipeline.Source;
import dev.gatun.scan.BlockStream;
import dev.gatun.scan.StreamScan;
import dev.gatun.scan.TableSource;
import dev.gatun.type.Schema;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** IPC messages from a pipe or device, which can be scanned once. */
public final class PipeTable implements TableSource, AutoCloseable {
    private final String origin;
    private final FileChannel channel;
    private final MessageReader reader;
    private final IpcSchema schema;
    private final MemoryPool pool;
    private final AtomicBoolean taken = new AtomicBoolean();

    private PipeTable(String origin, FileChannel channel, MemoryPool pool) throws IOException {
        this.origin = origin;
        this.channel = channel;
        this.reader = new MessageReader(channel);
        this.schema = reader.readSchema();
        this.pool = pool;
    }

    /** Waits for the schema to arrive. */
    public static PipeTable open(Path path, MemoryPool pool) {
        try {
            FileChannel channel = FileChannel.open(path);
            try {
                return new PipeTable(path.toString(), channel, pool);
            } catch (IOException | RuntimeException failure) {
                channel.close();
                throw failure;
            }
        } catch (IOException | GatunException failure) {
            throw MessageReader.locate(path.toString(), failure);
        }
    }

    public boolean isUnread() {
        return !taken.get();
    }

    @Override
    public Schema schema() {
        return ArrowField.toSchema(schema.fields());
    }

    @Override
    public Source scan(List<Integer> columns) {
        return run -> {
            if (taken.getAndSet(true)) {
                throw new GatunException(ErrorCode.CLOSED, origin + ": a pipe can be read only once");
            }
            return StreamScan.start(run, new Blocks(new BlockAssembler(origin, schema, columns, pool)));
        };
    }

    /** Closes the pipe, unless a scan has taken it over. */
    @Override
    public void close() {
        if (!taken.getAndSet(true)) {
            try {
                channel.close();
            } catch (IOException failure) {
                throw MessageReader.locate(origin, failure);
            }
        }
    }

    @Override
    public String toString() {
        return origin;
    }

    private final class Blocks implements BlockStream {
        private final BlockAssembler assembler;

        Blocks(BlockAssembler assembler) {
            this.assembler = assembler;
        }

        @Override
        public @Nullable Arrival next() {
            while (true) {
                BatchHeader header;
                Buffer body;
                try {
                    header = reader.readHeader(schema);
                    if (header == null) {
                        return null;
                    }
                    body = reader.readBody(header.bodyLength(), pool);
                } catch (IOException | GatunException failure) {
                    throw MessageReader.locate(origin, failure);
                }
                try {
                    RecordBlock block = assembler.accept(header, body);
                    if (block != null) {
                        return new Arrival(block, block);
                    }
                } finally {
                    body.release();
                }
            }
        }

        @Override
        public void close() throws IOException {
            assembler.close();
            channel.close();
        }
    }
}

package dev.gatun.arrow;

import dev.gatun.arrow.ipc.Compression;
import dev.gatun.column.Batch;
import dev.gatun.file.Options;
import dev.gatun.file.Output;
import dev.gatun.file.WriteFormat;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Sink;
import dev.gatun.type.Schema;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Arrow's IPC file or stream format, as COPY writes it. */
public final class IpcOutput implements WriteFormat<IpcOutput.Blocks> {
    /** Record batches. */
    public record Blocks(List<ArrowBlock> blocks) implements Piece {
        @Override
        public long bytes() {
            return blocks.stream().mapToLong(ArrowBlock::bytes).sum();
        }

        @Override
        public void retain() {
            blocks.forEach(ArrowBlock::retain);
        }

        @Override
        public void release() {
            blocks.forEach(ArrowBlock::release);
        }
    }

    private final Schema schema;
    private final boolean stream;
    private final Compression compression;

    public IpcOutput(Schema schema, Options options, boolean stream) {
        this.schema = schema;
        this.stream = stream;
        this.compression = options.choice(List.of("none", "uncompressed", "lz4", "zstd"), "compression")
                .filter(codec -> !codec.equals("uncompressed"))
                .map(codec -> Compression.valueOf(codec.toUpperCase(Locale.ROOT)))
                .orElse(Compression.NONE);
    }

    @Override
    public String extension() {
        return stream ? "arrows" : "arrow";
    }

    @Override
    public Encoder<Blocks> encoder(MemoryPool pool) {
        List<ArrowBlock> made = new ArrayList<>();
        Sink.Local converter = new ArrowSink(schema).open(pool, made::add);
        return new Encoder<>() {
            @Override
            public void add(Batch batch, Scratch scratch) {
                converter.push(batch, scratch);
            }

            @Override
            public Blocks finish(Scratch scratch) {
                converter.flush();
                Blocks piece = new Blocks(List.copyOf(made));
                made.clear();
                return piece;
            }

            @Override
            public void close() {
                converter.close();
                made.forEach(ArrowBlock::release);
            }
        };
    }

    @Override
    public Appender<Blocks> appender(Output out) {
        WritableByteChannel channel = new OutputChannel(out);
        IpcWriter writer =
                stream ? IpcWriter.stream(channel, schema, compression) : IpcWriter.file(channel, schema, compression);
        return new Appender<>() {
            @Override
            public void append(Blocks piece) {
                piece.blocks().forEach(writer::write);
            }

            @Override
            public void finish() {
                writer.finish();
            }
        };
    }

    private record OutputChannel(Output out) implements WritableByteChannel {
        @Override
        public int write(ByteBuffer bytes) throws IOException {
            int count = bytes.remaining();
            out.write(MemorySegment.ofBuffer(bytes));
            bytes.position(bytes.limit());
            return count;
        }

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public void close() {}
    }
}

package dev.gatun.arrow;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.gatun.arrow.ipc.Compression;
import dev.gatun.arrow.ipc.Framing;
import dev.gatun.arrow.ipc.TypeWriter;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Buffer;
import dev.gatun.type.Schema;
import io.airlift.compress.v3.Compressor;
import io.airlift.compress.v3.lz4.Lz4FrameJavaCompressor;
import io.airlift.compress.v3.zstd.ZstdJavaCompressor;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.WritableByteChannel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.BodyCompression;
import org.apache.arrow.flatbuf.BodyCompressionMethod;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.RecordBatch;

/**
 * Writes blocks in Arrow's IPC file or stream format, to a blocking channel that stays the caller's to close. A
 * failure to write is a {@link GatunException}, and closes the writer.
 */
public final class IpcWriter implements AutoCloseable {
    private static final int ALIGNMENT = 8;
    private static final int STAGING_BYTES = 64 << 10;
    private static final int LARGEST_COMPRESSED = 1 << 30;

    private record Written(long offset, int metadataLength, long bodyLength) {}

    /** A buffer as the body holds it; {@code prefix} is empty unless the body is compressed. */
    private record Stored(ByteBuffer prefix, ByteBuffer content) {
        long length() {
            return (long) prefix.limit() + content.limit();
        }
    }

    private final WritableByteChannel channel;
    private final Schema schema;
    private final boolean fileFormat;
    private final Compression compression;
    private final List<Written> batches = new ArrayList<>();
    private final ByteBuffer staging = ByteBuffer.allocate(STAGING_BYTES);
    private long position;
    private boolean closed;

    private IpcWriter(WritableByteChannel channel, Schema schema, boolean fileFormat, Compression compression) {
        this.channel = channel;
        this.schema = schema;
        this.fileFormat = fileFormat;
        this.compression = compression;
    }

    public static IpcWriter file(WritableByteChannel channel, Schema schema) {
        return file(channel, schema, Compression.NONE);
    }

    public static IpcWriter file(WritableByteChannel channel, Schema schema, Compression compression) {
        return new IpcWriter(channel, schema, true, compression);
    }

    public static IpcWriter stream(WritableByteChannel channel, Schema schema) {
        return stream(channel, schema, Compression.NONE);
    }

    public static IpcWriter stream(WritableByteChannel channel, Schema schema, Compression compression) {
        return new IpcWriter(channel, schema, false, compression);
    }

    /** Writes a borrowed block as one record batch, all of which has reached the channel on return. */
    public void write(ArrowBlock block) {
        List<OutputColumn> columns = OutputColumn.withDescendants(block.columns(schema));
        begin();
        List<Stored> buffers = new ArrayList<>();
        for (OutputColumn column : columns) {
            if (column.omitsValidity()) {
                buffers.add(new Stored(littleEndian(0), littleEndian(0)));
            }
            column.forEachBuffer(buffer -> buffers.add(store(buffer)));
        }
        long bodyLength =
                buffers.stream().mapToLong(buffer -> padded(buffer.length())).sum();
        FlatBufferBuilder builder = new FlatBufferBuilder();
        int header = describe(block.rows(), columns, buffers, bodyLength, builder);
        long start = position;
        putMessage(builder, MessageHeader.RecordBatch, header, bodyLength);
        if (fileFormat) {
            batches.add(new Written(start, (int) (position - start), bodyLength));
        }
        for (Stored buffer : buffers) {
            put(buffer.prefix());
            put(buffer.content());
            align();
        }
        flush();
    }

    /** Ends the data. Without this, a file has no footer and readers refuse it. */
    public void finish() {
        begin();
        putInt(Framing.CONTINUATION);
        putInt(0);
        if (fileFormat) {
            ByteBuffer footer = footer();
            int length = footer.remaining();
            put(footer);
            putInt(length);
            putMagic();
        }
        flush();
        close();
    }

    /** Writes nothing, so that output that was not finished does not look complete. */
    @Override
    public void close() {
        closed = true;
    }

    private void begin() {
        if (closed) {
            throw new GatunException(ErrorCode.CLOSED, "the Arrow writer is closed");
        }
        if (position == 0) {
            if (fileFormat) {
                putMagic();
                align();
            }
            FlatBufferBuilder builder = new FlatBufferBuilder();
            putMessage(builder, MessageHeader.Schema, TypeWriter.write(schema, builder), 0);
        }
    }

    private Stored store(Buffer buffer) {
        MemorySegment plain = buffer.segment();
        if (compression == Compression.NONE || buffer.size() == 0) {
            return new Stored(littleEndian(0), plain.asByteBuffer());
        }
        if (buffer.size() <= LARGEST_COMPRESSED) {
            Compressor compressor =
                    compression == Compression.LZ4 ? new Lz4FrameJavaCompressor() : new ZstdJavaCompressor();
            byte[] packed = new byte[compressor.maxCompressedLength((int) buffer.size())];
            int length = compressor.compress(plain, MemorySegment.ofArray(packed));
            if (length < buffer.size()) {
                return new Stored(littleEndian(8).putLong(0, buffer.size()), ByteBuffer.wrap(packed, 0, length));
            }
        }
        return new Stored(littleEndian(8).putLong(0, Framing.NOT_COMPRESSED), plain.asByteBuffer());
    }

    /** Flatbuffers are built back to front. */
    private int describe(
            int rows, List<OutputColumn> columns, List<Stored> buffers, long bodyLength, FlatBufferBuilder builder) {
        RecordBatch.startNodesVector(builder, columns.size());
        for (OutputColumn column : columns.reversed()) {
            FieldNode.createFieldNode(builder, column.rows(), column.nulls());
        }
        int nodes = builder.endVector();
        RecordBatch.startBuffersVector(builder, buffers.size());
        long offset = bodyLength;
        for (Stored buffer : buffers.reversed()) {
            offset -= padded(buffer.length());
            org.apache.arrow.flatbuf.Buffer.createBuffer(builder, offset, buffer.length());
        }
        int ranges = builder.endVector();
        byte codec = compression == Compression.LZ4 ? CompressionType.LZ4_FRAME : CompressionType.ZSTD;
        int packing = compression == Compression.NONE
                ? 0
                : BodyCompression.createBodyCompression(builder, codec, BodyCompressionMethod.BUFFER);
        return RecordBatch.createRecordBatch(builder, rows, nodes, ranges, packing, 0);
    }

    private ByteBuffer footer() {
        FlatBufferBuilder builder = new FlatBufferBuilder();
        int fields = TypeWriter.write(schema, builder);
        Footer.startDictionariesVector(builder, 0);
        int dictionaries = builder.endVector();
        Footer.startRecordBatchesVector(builder, batches.size());
        for (Written batch : batches.reversed()) {
            Block.createBlock(builder, batch.offset(), batch.metadataLength(), batch.bodyLength());
        }
        int blocks = builder.endVector();
        builder.finish(Footer.createFooter(builder, MetadataVersion.V5, fields, dictionaries, blocks, 0));
        return builder.dataBuffer();
    }

    private void putMessage(FlatBufferBuilder builder, byte kind, int header, long bodyLength) {
        builder.finish(Message.createMessage(builder, MetadataVersion.V5, kind, header, bodyLength, 0));
        ByteBuffer metadata = builder.dataBuffer();
        putInt(Framing.CONTINUATION);
        putInt((int) padded(metadata.remaining()));
        put(metadata);
        align();
    }

    private void putMagic() {
        put(StandardCharsets.US_ASCII.encode(Framing.MAGIC));
    }

    private void putInt(int value) {
        put(littleEndian(4).putInt(0, value));
    }

    private void align() {
        put(littleEndian((int) (padded(position) - position)));
    }

    private void put(ByteBuffer bytes) {
        position += bytes.remaining();
        if (bytes.remaining() > staging.remaining()) {
            flush();
        }
        if (bytes.remaining() > staging.remaining()) {
            send(bytes);
        } else {
            staging.put(bytes);
        }
    }

    private void flush() {
        send(staging.flip());
        staging.clear();
    }

    private void send(ByteBuffer bytes) {
        try {
            while (bytes.hasRemaining()) {
                channel.write(bytes);
            }
        } catch (IOException failure) {
            close();
            throw new GatunException(
                    ErrorCode.IO,
                    "cannot write Arrow data: " + Objects.requireNonNullElse(failure.getMessage(), failure.toString()),
                    failure);
        }
    }

    private static long padded(long length) {
        return (length + ALIGNMENT - 1) & -ALIGNMENT;
    }

    private static ByteBuffer littleEndian(int capacity) {
        return ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN);
    }
}

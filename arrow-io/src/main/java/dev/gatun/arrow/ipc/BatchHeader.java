package dev.gatun.arrow.ipc;

import dev.gatun.arrow.array.Corrupt;
import dev.gatun.arrow.array.Encoding;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Buffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.flatbuf.BodyCompression;
import org.apache.arrow.flatbuf.BodyCompressionMethod;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.RecordBatch;
import org.jspecify.annotations.Nullable;

/**
 * What a message says of the body that follows it, checked against the schema and the body's length.
 *
 * @param dictionaryId which dictionary the rows are entries of, unless they are records
 */
record BatchHeader(
        Role role, long dictionaryId, int rows, Compression compression, long bodyLength, List<Placement> columns) {

    enum Role {
        RECORDS,
        DICTIONARY,
        DELTA
    }

    /** @param ranges the offset in the body and the length of each of a column's buffers, in turn */
    record Placement(boolean hasNulls, long[] ranges) {
        List<Buffer> slice(Buffer body) {
            List<Buffer> buffers = new ArrayList<>(ranges.length / 2);
            for (int index = 0; index < ranges.length; index += 2) {
                buffers.add(body.slice(ranges[index], ranges[index + 1]));
            }
            return buffers;
        }
    }

    static BatchHeader read(Message message, IpcSchema schema) {
        if (message.bodyLength() < 0) {
            throw Corrupt.data("a message has a negative length");
        }
        RecordBatch records = new RecordBatch();
        if (message.headerType() == MessageHeader.RecordBatch && message.header(records) != null) {
            return read(Role.RECORDS, 0, message, records, schema.footprints());
        }
        DictionaryBatch batch = new DictionaryBatch();
        if (message.headerType() != MessageHeader.DictionaryBatch
                || message.header(batch) == null
                || batch.data() == null) {
            throw Corrupt.data("a message is neither a record batch nor a dictionary batch");
        }
        Role role = batch.isDelta() ? Role.DELTA : Role.DICTIONARY;
        Encoding entries = schema.dictionaries().get(batch.id());
        return entries == null
                ? new BatchHeader(role, batch.id(), 0, Compression.NONE, message.bodyLength(), List.of())
                : read(role, batch.id(), message, batch.data(), List.of(IpcSchema.Footprint.of(entries)));
    }

    private static BatchHeader read(
            Role role, long id, Message message, RecordBatch batch, List<IpcSchema.Footprint> footprints) {
        long rows = batch.length();
        if (rows < 0) {
            throw Corrupt.data("a batch has a negative number of rows");
        }
        if (rows > Integer.MAX_VALUE) {
            throw new GatunException(ErrorCode.LIMIT_EXCEEDED, "a batch claims " + rows + " rows; the limit is 2^31-1");
        }
        // Each entry of the list of buffers takes 16 bytes of the message.
        long bufferCount = Math.min(batch.buffersLength(), batch.getByteBuffer().capacity() / 16);
        List<Placement> columns = new ArrayList<>(footprints.size());
        int node = 0;
        int buffer = 0;
        int view = 0;
        for (IpcSchema.Footprint footprint : footprints) {
            long buffers = footprint.buffers() + (message.version() < MetadataVersion.V5 ? footprint.unions() : 0L);
            for (int i = 0; i < footprint.views(); i++) {
                checkShape(view < batch.variadicBufferCountsLength());
                long more = batch.variadicBufferCounts(view++);
                checkShape(more >= 0 && more <= bufferCount);
                buffers += more;
            }
            checkShape(node < batch.nodesLength() && buffers <= bufferCount - buffer);
            FieldNode first = batch.nodes(node);
            if (first.length() != rows || first.nullCount() > rows) {
                throw Corrupt.data("column %d has %d rows and %d nulls, in a batch of %d rows"
                        .formatted(columns.size() + 1, first.length(), first.nullCount(), rows));
            }
            long[] ranges = ranges(batch, buffer, (int) buffers, message.bodyLength());
            columns.add(new Placement(first.nullCount() != 0, ranges));
            node += footprint.nodes();
            buffer += (int) buffers;
        }
        checkShape(node == batch.nodesLength() && buffer == batch.buffersLength());
        return new BatchHeader(role, id, (int) rows, compression(batch.compression()), message.bodyLength(), columns);
    }

    private static long[] ranges(RecordBatch batch, int first, int count, long bodyLength) {
        long[] ranges = new long[2 * count];
        for (int index = 0; index < count; index++) {
            org.apache.arrow.flatbuf.Buffer buffer = batch.buffers(first + index);
            long length = buffer.length();
            long offset = length == 0 ? 0 : buffer.offset();
            if (offset < 0 || length < 0 || length > bodyLength - offset) {
                throw Corrupt.data("a buffer of %d bytes at offset %d is outside its batch's %d bytes"
                        .formatted(length, offset, bodyLength));
            }
            ranges[2 * index] = offset;
            ranges[2 * index + 1] = length;
        }
        return ranges;
    }

    private static Compression compression(@Nullable BodyCompression compression) {
        if (compression == null) {
            return Compression.NONE;
        }
        byte codec = compression.codec();
        if (compression.method() != BodyCompressionMethod.BUFFER
                || (codec != CompressionType.LZ4_FRAME && codec != CompressionType.ZSTD)) {
            throw new GatunException(
                    ErrorCode.UNSUPPORTED,
                    "compression " + codec + " by method " + compression.method() + " is not supported");
        }
        return codec == CompressionType.ZSTD ? Compression.ZSTD : Compression.LZ4;
    }

    private static void checkShape(boolean matches) {
        if (!matches) {
            throw Corrupt.data("a batch does not have the arrays and buffers that the schema calls for");
        }
    }
}

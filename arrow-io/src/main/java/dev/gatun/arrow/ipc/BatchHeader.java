package dev.gatun.arrow.ipc;

import dev.gatun.arrow.array.Corrupt;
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
    record Placement(int rows, boolean hasNulls, long[] ranges, List<Placement> children) {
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
        IpcSchema.Entries entries = schema.dictionaries().get(batch.id());
        return entries == null
                ? new BatchHeader(role, batch.id(), 0, Compression.NONE, message.bodyLength(), List.of())
                : read(role, batch.id(), message, batch.data(), List.of(entries.footprint()));
    }

    private static BatchHeader read(
            Role role, long id, Message message, RecordBatch batch, List<IpcSchema.Footprint> footprints) {
        int rows = rows(batch.length());
        Cursor cursor = new Cursor(message, batch);
        List<Placement> columns = new ArrayList<>(footprints.size());
        for (IpcSchema.Footprint footprint : footprints) {
            Placement column = cursor.next(footprint);
            columns.add(column);
            if (column.rows() != rows) {
                throw Corrupt.data(
                        "column %d has %d rows, in a batch of %d rows".formatted(columns.size(), column.rows(), rows));
            }
        }
        checkShape(cursor.node == batch.nodesLength() && cursor.buffer == batch.buffersLength());
        return new BatchHeader(role, id, rows, compression(batch.compression()), message.bodyLength(), columns);
    }

    private static int rows(long claimed) {
        if (claimed < 0) {
            throw Corrupt.data("a batch has a negative number of rows");
        }
        if (claimed > Integer.MAX_VALUE) {
            throw new GatunException(
                    ErrorCode.LIMIT_EXCEEDED, "a batch claims " + claimed + " rows; the limit is 2^31-1");
        }
        return (int) claimed;
    }

    /** Goes through a batch's lists of arrays and buffers, which have each array before its children. */
    private static final class Cursor {
        private final Message message;
        private final RecordBatch batch;
        private final long bufferCount;
        int node;
        int buffer;
        private int view;

        Cursor(Message message, RecordBatch batch) {
            this.message = message;
            this.batch = batch;
            // Each entry of the list of buffers takes 16 bytes of the message.
            this.bufferCount =
                    Math.min(batch.buffersLength(), batch.getByteBuffer().capacity() / 16);
        }

        Placement next(IpcSchema.Footprint footprint) {
            long buffers =
                    footprint.buffers() + (footprint.isUnion() && message.version() < MetadataVersion.V5 ? 1L : 0L);
            if (footprint.isView()) {
                checkShape(view < batch.variadicBufferCountsLength());
                long more = batch.variadicBufferCounts(view++);
                checkShape(more >= 0 && more <= bufferCount);
                buffers += more;
            }
            checkShape(node < batch.nodesLength() && buffers <= bufferCount - buffer);
            FieldNode array = batch.nodes(node++);
            if (array.nullCount() > array.length()) {
                throw Corrupt.data("an array has %d rows and %d nulls".formatted(array.length(), array.nullCount()));
            }
            long[] ranges = ranges(batch, buffer, (int) buffers, message.bodyLength());
            buffer += (int) buffers;
            List<Placement> children = new ArrayList<>();
            footprint.children().forEach(child -> children.add(next(child)));
            return new Placement(rows(array.length()), array.nullCount() != 0, ranges, children);
        }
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

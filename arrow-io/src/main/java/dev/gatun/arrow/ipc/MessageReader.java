package dev.gatun.arrow.ipc;

import dev.gatun.arrow.array.Corrupt;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.file.FileErrors;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ReadableByteChannel;
import java.nio.charset.StandardCharsets;
import java.util.function.Supplier;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.Schema;
import org.jspecify.annotations.Nullable;

/** Reads messages from where a channel stands. Memory grows with the bytes that arrive, not with those claimed. */
final class MessageReader {
    private static final int MAX_METADATA_BYTES = 256 << 20;
    private static final int FIRST_METADATA_BYTES = 64 << 10;
    private static final int FIRST_BODY_BYTES = 8 << 20;

    private final ReadableByteChannel channel;

    /** A stream may just stop between messages, but the file format has an end marker. */
    private boolean needsEndMarker;

    MessageReader(ReadableByteChannel channel) {
        this.channel = channel;
    }

    /** Runs {@code parser} over a flatbuffer, whose accessors report bad offsets as any of several exceptions. */
    static <T> T parse(Supplier<T> parser) {
        try {
            return parser.get();
        } catch (GatunException known) {
            throw known;
        } catch (RuntimeException failure) {
            throw new GatunException(ErrorCode.INVALID_DATA, "the metadata is corrupt", failure);
        }
    }

    /** {@code failure} as users should see it, with the name of the file. */
    static GatunException locate(String origin, Throwable failure) {
        return FileErrors.reading(origin, failure);
    }

    static void checkVersion(short version) {
        if (version < MetadataVersion.V4 || version > MetadataVersion.V5) {
            throw new GatunException(
                    ErrorCode.UNSUPPORTED, "version " + (version + 1) + " of Arrow's metadata is not supported");
        }
    }

    /** Reads the schema that a stream starts with, or that follows the magic of the file format. */
    IpcSchema readSchema() throws IOException {
        ByteBuffer start = littleEndian(4);
        if (!fill(start) && start.position() == 0) {
            throw Corrupt.data("the file is empty, so it has no Arrow schema");
        }
        int first = start.getInt(0);
        switch (StandardCharsets.ISO_8859_1.decode(start.flip()).toString()) {
            case "PAR1", "PARE" -> throw new GatunException(ErrorCode.UNSUPPORTED, "Parquet files are not supported");
            case "FEA1" ->
                throw new GatunException(ErrorCode.UNSUPPORTED, "Feather V1 is not supported: write it as Feather V2");
            case "ARRO" -> {
                needsEndMarker = true;
                read(4);
                // Writers pad the magic with zeros to their alignment.
                do {
                    first = read(4).getInt(0);
                } while (first == 0);
            }
            default -> {}
        }
        try {
            return schemaOf(readMetadata(first));
        } catch (GatunException failure) {
            if (first == Framing.CONTINUATION) {
                throw failure;
            }
            throw new GatunException(ErrorCode.INVALID_DATA, "not an Arrow IPC file or stream", failure);
        }
    }

    /** The next message's header, or null at the end of the stream. Its body is left unread. */
    @Nullable
    BatchHeader readHeader(IpcSchema schema) throws IOException {
        ByteBuffer start = littleEndian(4);
        if (!fill(start)) {
            if (start.position() == 0 && !needsEndMarker) {
                return null;
            }
            throw truncated();
        }
        ByteBuffer metadata = readMetadata(start.getInt(0));
        return metadata.capacity() == 0 ? null : parse(() -> BatchHeader.read(message(metadata), schema));
    }

    /** The next {@code length} bytes, which the caller must release. */
    Buffer readBody(long length, MemoryPool pool) throws IOException {
        Buffer body = pool.allocate(Math.min(length, FIRST_BODY_BYTES));
        try {
            for (long done = 0; done < length; ) {
                if (done == body.size()) {
                    Buffer full = body;
                    body = pool.allocate(Math.min(length, 4 * done));
                    Raw.copy(full.address(), body.address(), done);
                    full.release();
                }
                long step = Math.min(body.size() - done, FIRST_BODY_BYTES);
                if (!fill(body.slice(done, step).segment().asByteBuffer())) {
                    throw truncated();
                }
                done += step;
            }
            return body;
        } catch (IOException | RuntimeException | Error failure) {
            body.release();
            throw failure;
        }
    }

    /** The next {@code length} bytes, on the heap. */
    ByteBuffer read(int length) throws IOException {
        if (length < 0 || length > MAX_METADATA_BYTES) {
            throw new GatunException(
                    length < 0 ? ErrorCode.INVALID_DATA : ErrorCode.LIMIT_EXCEEDED,
                    "metadata claims to be " + length + " bytes long; the limit is 256 MB");
        }
        ByteBuffer bytes = littleEndian(Math.min(length, FIRST_METADATA_BYTES));
        while (fill(bytes)) {
            if (bytes.capacity() == length) {
                return bytes.flip();
            }
            bytes = littleEndian(Math.min(length, 4 * bytes.capacity())).put(bytes.flip());
        }
        throw truncated();
    }

    static GatunException truncated() {
        return Corrupt.data("truncated: the data ends inside a message");
    }

    /** Before Arrow 0.15, a message began with its length alone. */
    private ByteBuffer readMetadata(int firstWord) throws IOException {
        return read(firstWord == Framing.CONTINUATION ? read(4).getInt(0) : firstWord);
    }

    private static IpcSchema schemaOf(ByteBuffer metadata) {
        return parse(() -> {
            Message message = message(metadata);
            Schema schema = new Schema();
            if (message.headerType() != MessageHeader.Schema || message.header(schema) == null) {
                throw Corrupt.data("the stream does not start with a schema");
            }
            return IpcSchema.read(schema);
        });
    }

    private static Message message(ByteBuffer metadata) {
        Message message = Message.getRootAsMessage(metadata);
        checkVersion(message.version());
        return message;
    }

    /** False if the data ends first. */
    private boolean fill(ByteBuffer target) throws IOException {
        while (target.hasRemaining()) {
            if (channel.read(target) < 0) {
                return false;
            }
        }
        return true;
    }

    private static ByteBuffer littleEndian(int capacity) {
        return ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN);
    }
}

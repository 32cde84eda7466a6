package dev.gatun.file;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Scratch;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads ranges of one version of a file, from any number of threads. A range is checked against the file's size before
 * memory is taken for it. If the file shrinks or changes, a read fails, or else {@link #close} does.
 */
public final class RangeReader implements AutoCloseable {
    public record Range(long offset, long length) {}

    private static final long LOCAL_GAP = 16 << 10;
    private static final long REMOTE_GAP = 1 << 20;
    private static final long LARGEST_COALESCED = 16 << 20;
    private static final int LARGEST_READ = 1 << 30;
    private static final int MOST_EMPTY_READS = 1000;

    private final InputFile file;
    private final SeekableByteChannel channel;

    RangeReader(InputFile file) throws IOException {
        this.file = file;
        this.channel = Files.newByteChannel(file.path());
        try {
            checkVersion();
        } catch (IOException | RuntimeException failure) {
            channel.close();
            throw failure;
        }
    }

    public InputFile file() {
        return file;
    }

    public long size() {
        return file.size();
    }

    /** A padded buffer, which the caller must release. */
    public Buffer read(long offset, long length, MemoryPool pool) throws IOException {
        check(offset, length);
        Buffer buffer = pool.allocate(length);
        try {
            read(offset, buffer.segment());
            return buffer;
        } catch (IOException | RuntimeException | Error failure) {
            buffer.release();
            throw failure;
        }
    }

    /**
     * A buffer for each range, which the caller must release. Ranges that lie near one another are read at once and
     * share memory, so a buffer's padding may be read but not written.
     */
    public List<Buffer> read(List<Range> ranges, MemoryPool pool) throws IOException {
        ranges.forEach(range -> check(range.offset(), range.length()));
        List<Integer> order = IntStream.range(0, ranges.size())
                .boxed()
                .sorted(Comparator.comparingLong(index -> ranges.get(index).offset()))
                .toList();
        long gap = file.isLocal() ? LOCAL_GAP : REMOTE_GAP;
        Buffer[] buffers = new Buffer[ranges.size()];
        try (Scratch holder = new Scratch(pool)) {
            for (int first = 0, last = 0; first < order.size(); first = last) {
                long start = ranges.get(order.get(first)).offset();
                long end = start;
                for (; last < order.size(); last++) {
                    Range range = ranges.get(order.get(last));
                    if (last > first && (range.offset() > end + gap || end - start >= LARGEST_COALESCED)) {
                        break;
                    }
                    end = Math.max(end, range.offset() + range.length());
                }
                Buffer whole = holder.hold(read(start, end - start, pool));
                for (int index : order.subList(first, last)) {
                    Range range = ranges.get(index);
                    buffers[index] = whole.slice(range.offset() - start, range.length());
                }
            }
            Stream.of(buffers).forEach(Buffer::retain);
        }
        return List.of(buffers);
    }

    /** For metadata. */
    public byte[] readBytes(long offset, int length) throws IOException {
        check(offset, length);
        byte[] bytes = new byte[length];
        read(offset, MemorySegment.ofArray(bytes));
        return bytes;
    }

    /** Fills {@code target}. */
    public void read(long offset, MemorySegment target) throws IOException {
        check(offset, target.byteSize());
        for (long done = 0; done < target.byteSize(); done += LARGEST_READ) {
            long length = Math.min(LARGEST_READ, target.byteSize() - done);
            fill(offset + done, target.asSlice(done, length).asByteBuffer());
        }
        // Another provider may ask its server anew for each range, and so mix two versions.
        if (!file.isLocal()) {
            checkVersion();
        }
    }

    /** The whole file from its start, for one thread. Closing the stream leaves this reader open. */
    public InputStream stream() {
        return Channels.newInputStream(new RangeChannel(this, file.isLocal() ? 64 << 10 : 2 << 20));
    }

    /** For one thread that makes small reads here and there. Closing it leaves this reader open. */
    public SeekableByteChannel channel() {
        return new RangeChannel(this, file.isLocal() ? 4 << 10 : 256 << 10);
    }

    /** The whole of a local file, which the caller must release. See {@link Buffer.Origin#MAPPED}. */
    public Optional<Buffer> map() throws IOException {
        return file.isLocal() && channel instanceof FileChannel local
                ? Optional.of(map(local, size()))
                : Optional.empty();
    }

    @SuppressWarnings("MustBeClosedChecker") // The buffer's last holder closes the arena.
    public static Buffer map(FileChannel channel, long size) throws IOException {
        Arena arena = Arena.ofShared();
        long address =
                channel.map(FileChannel.MapMode.READ_ONLY, 0, size, arena).address();
        return Buffer.wrap(address, size, Buffer.Origin.MAPPED, arena::close);
    }

    @Override
    public void close() throws IOException {
        channel.close();
        if (file.isLocal() && file.identity().wasOverwritten(file.path())) {
            throw changed();
        }
    }

    /** The error for a file that is no longer the version that was opened. */
    public static GatunException changed() {
        return new GatunException(ErrorCode.IO, "the file was changed or truncated while it was being read");
    }

    private void checkVersion() throws IOException {
        if (!FileIdentity.of(file.path()).equals(file.identity())) {
            throw changed();
        }
    }

    private void fill(long offset, ByteBuffer target) throws IOException {
        for (int idle = 0; target.hasRemaining(); ) {
            int count = readSome(offset + target.position(), target);
            if (count < 0) {
                throw changed();
            }
            idle = count == 0 ? idle + 1 : 0;
            if (idle > MOST_EMPTY_READS) {
                throw new IOException("reading makes no progress");
            }
        }
    }

    private int readSome(long offset, ByteBuffer target) throws IOException {
        if (file.isLocal() && channel instanceof FileChannel positional) {
            return positional.read(target, offset);
        }
        synchronized (channel) {
            try {
                return channel.position(offset).read(target);
            } catch (RuntimeException failure) {
                throw new IOException(failure.toString(), failure);
            }
        }
    }

    private void check(long offset, long length) {
        if (offset < 0 || length < 0 || length > size() - offset) {
            throw new GatunException(
                    ErrorCode.INVALID_DATA,
                    "corrupt or truncated: %d bytes at offset %d lie outside the file's %d"
                            .formatted(length, offset, size()));
        }
    }
}

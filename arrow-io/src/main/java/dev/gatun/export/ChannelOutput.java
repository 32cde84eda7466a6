package dev.gatun.export;

import dev.gatun.file.Output;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;

/** Writes to a blocking channel, which stays the caller's to close. */
final class ChannelOutput implements Output {
    private static final int STAGING_BYTES = 32 << 10;
    private static final int LARGEST_WRITE = 8 << 20;

    private final WritableByteChannel channel;
    private final byte[] staging = new byte[STAGING_BYTES];
    private int staged;
    private long position;

    ChannelOutput(WritableByteChannel channel) {
        this.channel = channel;
    }

    @Override
    public void write(MemorySegment bytes) throws IOException {
        // The JDK would copy a large array to a direct buffer as large, which nothing counts.
        boolean direct = bytes.isNative() && bytes.byteSize() >= STAGING_BYTES;
        for (long done = 0; done < bytes.byteSize(); ) {
            if (direct || staged == STAGING_BYTES) {
                flush();
            }
            int length = (int) Math.min(bytes.byteSize() - done, direct ? LARGEST_WRITE : STAGING_BYTES - staged);
            if (direct) {
                send(bytes.asSlice(done, length).asByteBuffer());
            } else {
                MemorySegment.copy(bytes, done, MemorySegment.ofArray(staging), staged, length);
                staged += length;
            }
            done += length;
        }
        position += bytes.byteSize();
    }

    @Override
    public long position() {
        return position;
    }

    void writeThrough(MemorySegment bytes) throws IOException {
        write(bytes);
        flush();
    }

    void flush() throws IOException {
        send(ByteBuffer.wrap(staging, 0, staged));
        staged = 0;
    }

    private void send(ByteBuffer bytes) throws IOException {
        while (bytes.hasRemaining()) {
            channel.write(bytes);
        }
    }
}

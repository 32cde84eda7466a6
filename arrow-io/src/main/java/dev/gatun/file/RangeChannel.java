package dev.gatun.file;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;

/** One thread's position in a {@link RangeReader}. Small reads are served from a window, so they make few requests. */
final class RangeChannel implements SeekableByteChannel {
    private final RangeReader file;
    private final int windowBytes;
    private byte[] window = new byte[0];
    private long windowStart;
    private long position;

    RangeChannel(RangeReader file, int windowBytes) {
        this.file = file;
        this.windowBytes = windowBytes;
    }

    @Override
    public int read(ByteBuffer target) throws IOException {
        long left = size() - position;
        if (left <= 0) {
            return -1;
        }
        if (position < windowStart || position >= windowStart + window.length) {
            window = file.readBytes(position, (int) Math.min(left, windowBytes));
            windowStart = position;
        }
        int offset = (int) (position - windowStart);
        int count = Math.min(target.remaining(), window.length - offset);
        target.put(window, offset, count);
        position += count;
        return count;
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public SeekableByteChannel position(long newPosition) {
        position = newPosition;
        return this;
    }

    @Override
    public long size() {
        return file.size();
    }

    @Override
    public int write(ByteBuffer source) {
        throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long size) {
        throw new NonWritableChannelException();
    }

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    public void close() {}
}

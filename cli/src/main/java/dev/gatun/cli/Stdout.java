package dev.gatun.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Buffered output that remembers whether a write has failed. */
final class Stdout extends OutputStream {
    private final OutputStream target;
    private final byte[] buffer = new byte[1 << 16];
    private int size;
    private @Nullable IOException failure;

    Stdout(OutputStream target) {
        this.target = target;
    }

    @Nullable
    IOException failure() {
        return failure;
    }

    /** Whether the reader has gone, as {@code head} does. Java tells only by the message. */
    boolean isClosedPipe() {
        return failure != null && String.valueOf(failure.getMessage()).contains("Broken pipe");
    }

    void write(String text) throws IOException {
        write(text.getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public void write(int oneByte) throws IOException {
        makeRoom(1);
        buffer[size++] = (byte) oneByte;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        if (makeRoom(length)) {
            System.arraycopy(bytes, offset, buffer, size, length);
            size += length;
        } else {
            send(bytes, offset, length);
        }
    }

    @Override
    public void flush() throws IOException {
        int length = size;
        size = 0;
        if (length > 0) {
            send(buffer, 0, length);
        }
    }

    private boolean makeRoom(int length) throws IOException {
        if (length > buffer.length - size) {
            flush();
        }
        return length <= buffer.length;
    }

    private void send(byte[] bytes, int offset, int length) throws IOException {
        try {
            target.write(bytes, offset, length);
        } catch (IOException cause) {
            failure = cause;
            throw cause;
        }
    }
}

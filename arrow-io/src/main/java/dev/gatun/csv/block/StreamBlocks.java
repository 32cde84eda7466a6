package dev.gatun.csv.block;

import dev.gatun.memory.Buffer;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** Blocks of text that can only be read in order, as it is inflated or decoded. */
final class StreamBlocks implements Blocks {
    private final InputStream in;
    private final int blockBytes;
    private byte[] rest = new byte[0];
    private boolean done;

    StreamBlocks(InputStream in, int blockBytes) {
        this.in = in;
        this.blockBytes = blockBytes;
    }

    @Override
    public boolean isDone() {
        return done;
    }

    @Override
    public Block next() throws IOException {
        byte[] bytes = rest;
        int length = rest.length;
        int end = 0;
        while (end == 0 && !done) {
            bytes = Arrays.copyOf(bytes, length + Math.max(blockBytes, length / 2));
            length += in.readNBytes(bytes, length, bytes.length - length);
            done = length < bytes.length;
            if (done && length > 0 && !Lines.isBreak(bytes[length - 1])) {
                bytes[length++] = '\n';
            }
            end = done ? length : afterLastLine(bytes, length);
            if (end == 0 && length > Lines.LONGEST_ROW + 2) {
                end = length - 1;
            }
        }
        rest = Arrays.copyOfRange(bytes, end, length);
        MemorySegment text = MemorySegment.ofArray(bytes).asSlice(0, end);
        return pool -> {
            Buffer copy = pool.allocate(text.byteSize());
            copy.segment().copyFrom(text);
            return copy;
        };
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    /** A CR that was read last may be half of a CRLF. */
    private static int afterLastLine(byte[] bytes, int length) {
        int end = bytes[length - 1] == '\r' ? length - 1 : length;
        while (end > 0 && !Lines.isBreak(bytes[end - 1])) {
            end--;
        }
        return end;
    }
}

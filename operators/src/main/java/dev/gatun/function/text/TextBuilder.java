package dev.gatun.function.text;

import dev.gatun.column.Output;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Memory;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Raw;
import dev.gatun.memory.RefCounted;
import dev.gatun.memory.Scratch;
import dev.gatun.text.Ascii;

/** One worker's room for a string of unknown length, in counted memory. */
public final class TextBuilder extends RefCounted {
    private final MemoryPool pool;
    private Buffer buffer;
    private int length;

    public TextBuilder(Scratch lasting) {
        this.pool = lasting.pool();
        this.buffer = pool.allocate(192);
        lasting.hold(this);
    }

    /** Changes as it grows. */
    public long address() {
        return buffer.address();
    }

    public int length() {
        return length;
    }

    public TextBuilder clear() {
        length = 0;
        return this;
    }

    /** Adds {@code bytes} of undefined content, and gives their address. */
    public long extend(long bytes) {
        if (bytes > buffer.size() - length) {
            grow(length + bytes);
        }
        long at = buffer.address() + length;
        length += (int) bytes;
        return at;
    }

    private void grow(long size) {
        if (size > Integer.MAX_VALUE) {
            throw new GatunException(ErrorCode.LIMIT_EXCEEDED, "a string of " + size + " bytes is past the 2 GB limit");
        }
        Buffer larger = pool.allocate(Math.clamp(2 * buffer.size(), size, Integer.MAX_VALUE));
        Raw.copy(buffer.address(), larger.address(), length);
        buffer.release();
        buffer = larger;
    }

    public TextBuilder append(byte value) {
        Raw.putByte(extend(1), value);
        return this;
    }

    public TextBuilder append(long address, int bytes) {
        Utf8.copyPadded(address, extend(bytes), bytes);
        return this;
    }

    public TextBuilder append(byte[] bytes) {
        long to = extend(bytes.length);
        if (bytes.length > Long.BYTES) {
            Raw.putBytes(to, bytes);
        } else {
            for (int at = 0; at != bytes.length; at++) {
                Raw.putByte(to + at, bytes[at]);
            }
        }
        return this;
    }

    TextBuilder append(String ascii) {
        Ascii.put(extend(ascii.length()), ascii);
        return this;
    }

    /** The digits of a value's magnitude, with zeros in front up to {@code width}. */
    void appendDigits(long value, int width) {
        long end = Ascii.digits(extend(Math.max(width, Ascii.LONGEST_VALUE)), value, width);
        length = (int) (end - buffer.address());
    }

    public boolean holds(long address, int bytes) {
        return bytes == length && Memory.equal(address, buffer.address(), bytes);
    }

    public void copyTo(Output out) {
        Utf8.copyPadded(buffer.address(), out.reserve(length), length);
        out.commit(length);
    }

    @Override
    protected void free() {
        buffer.release();
    }
}

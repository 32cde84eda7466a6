package dev.gatun.parquet.page;

import dev.gatun.arrow.array.Corrupt;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;

/** The bytes of a page that are yet to be read. It gives out no address without checking that the bytes are there. */
final class PageInput {
    private final Buffer buffer;
    private final long end;
    private long at;

    PageInput(Buffer buffer) {
        this.buffer = buffer;
        this.at = buffer.address();
        this.end = at + buffer.size();
    }

    long left() {
        return end - at;
    }

    /** The address of the next {@code bytes}, which it passes. */
    long take(long bytes) {
        if (bytes < 0 || bytes > left()) {
            throw endsEarly();
        }
        at += bytes;
        return at - bytes;
    }

    Buffer slice(long bytes) {
        return buffer.slice(take(bytes) - buffer.address(), bytes);
    }

    /** What is left, without passing it. */
    Buffer rest() {
        return buffer.slice(at - buffer.address(), left());
    }

    /** As many bytes as the int before them says. */
    Buffer counted() {
        return slice(Raw.getInt(take(Integer.BYTES)));
    }

    int unsignedByte() {
        return Raw.getByte(take(1)) & 0xFF;
    }

    long varint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int part = unsignedByte();
            value |= (long) (part & 0x7F) << shift;
            if (part < 0x80) {
                return value;
            }
        }
        throw Corrupt.data("a number in a page has more than 64 bits");
    }

    long zigzag() {
        long value = varint();
        return (value >>> 1) ^ -(value & 1);
    }

    static GatunException endsEarly() {
        return Corrupt.data("a page ends before its values do");
    }
}

package dev.gatun.memory;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Objects;

/** A range of native memory. Slices share one reference count with the buffer that they were cut from. */
public final class Buffer implements Retained {
    /** Bytes past the end of a pooled buffer that kernels may read and overwrite, so that they need no tail. */
    public static final int PADDING = 64;

    /** Whose memory a buffer is, which decides how far its content can be trusted. */
    public enum Origin {
        /** The engine's own: padded, and unchanged once published. */
        POOLED,
        /** A caller's: not padded, and its content may change at any time. */
        FOREIGN,
        /**
         * A mapped file, which may only be copied from. Reading a page that truncation has taken away is a bus error,
         * and HotSpot turns that into an exception for copies and plain loads, but aborts on a vector load or one
         * that C2 has fused with another instruction.
         */
        MAPPED
    }

    private final Allocation allocation;
    private final long address;
    private final long size;

    Buffer(Allocation allocation, long address, long size) {
        this.allocation = allocation;
        this.address = address;
        this.size = size;
    }

    /** Takes in outside memory, which must stay allocated until {@code onFree} runs, on any thread. */
    public static Buffer wrap(long address, long size, Origin origin, Runnable onFree) {
        return new Buffer(new Allocation(address, size, origin, onFree), address, size);
    }

    /** A padded copy that lives as long as the JVM, for constant tables. */
    public static Buffer permanent(MemorySegment content) {
        MemorySegment copy = Arena.global().allocate(content.byteSize() + PADDING, PADDING);
        copy.copyFrom(content);
        return wrap(copy.address(), copy.byteSize(), Origin.POOLED, () -> {}).slice(0, content.byteSize());
    }

    public long address() {
        return address;
    }

    public long size() {
        return size;
    }

    public Origin origin() {
        return allocation.origin;
    }

    /** A part of this buffer. Adds no holder. */
    public Buffer slice(long offset, long bytes) {
        Objects.checkFromIndexSize(offset, bytes, size);
        return new Buffer(allocation, address + offset, bytes);
    }

    /** A bounds-checked view, valid only while this buffer is held. */
    public MemorySegment segment() {
        return Raw.segment(address, size);
    }

    /** Sets every byte to {@code value} and returns this buffer. */
    public Buffer fill(int value) {
        Raw.fill(address, size, (byte) value);
        return this;
    }

    @Override
    public void retain() {
        allocation.retain();
    }

    @Override
    public void release() {
        allocation.release();
    }

    Allocation allocation() {
        return allocation;
    }
}

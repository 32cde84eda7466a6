package dev.gatun.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;

/**
 * Unchecked access to native memory by address.
 *
 * <p>Every address must lie in a {@link Buffer} that the caller holds, or the JVM may crash. An address or length
 * must never depend on outside bytes that have not been copied and validated, since their owner can change them.
 * With {@code -Dgatun.checkAccess=true}, as in tests, each access is checked against the live buffers.
 */
public final class Raw {
    static final boolean CHECKED = Boolean.getBoolean("gatun.checkAccess");

    // One constant segment lets C2 fold the bounds, liveness and segment-kind checks away.
    @SuppressWarnings("restricted")
    private static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    private static final VarHandle ATOMIC_LONG = JAVA_LONG.varHandle();
    private static final int SHORT_COPY_BYTES = 64;

    private Raw() {}

    /** The segment over all memory, whose offsets are addresses, for one access to the given range. */
    public static MemorySegment memory(long address, long bytes) {
        if (CHECKED) {
            AccessCheck.check(address, bytes);
        }
        return ALL;
    }

    /** A segment over just this range, for libraries that take one. Valid only while its buffer is held. */
    public static MemorySegment segment(long address, long bytes) {
        return memory(address, bytes).asSlice(address, bytes);
    }

    /** The same address, with a range that lets C2 drop the bounds check of each access a short way past it. */
    public static long near(long address) {
        return address & (Long.MAX_VALUE >>> 1);
    }

    public static byte getByte(long address) {
        return memory(address, 1).get(JAVA_BYTE, address);
    }

    public static short getShort(long address) {
        return memory(address, 2).get(JAVA_SHORT_UNALIGNED, address);
    }

    public static int getInt(long address) {
        return memory(address, 4).get(JAVA_INT_UNALIGNED, address);
    }

    public static long getLong(long address) {
        return memory(address, 8).get(JAVA_LONG_UNALIGNED, address);
    }

    public static float getFloat(long address) {
        return memory(address, 4).get(JAVA_FLOAT_UNALIGNED, address);
    }

    public static double getDouble(long address) {
        return memory(address, 8).get(JAVA_DOUBLE_UNALIGNED, address);
    }

    public static void putByte(long address, byte value) {
        memory(address, 1).set(JAVA_BYTE, address, value);
    }

    public static void putShort(long address, short value) {
        memory(address, 2).set(JAVA_SHORT_UNALIGNED, address, value);
    }

    public static void putInt(long address, int value) {
        memory(address, 4).set(JAVA_INT_UNALIGNED, address, value);
    }

    public static void putLong(long address, long value) {
        memory(address, 8).set(JAVA_LONG_UNALIGNED, address, value);
    }

    public static void putFloat(long address, float value) {
        memory(address, 4).set(JAVA_FLOAT_UNALIGNED, address, value);
    }

    public static void putDouble(long address, double value) {
        memory(address, 8).set(JAVA_DOUBLE_UNALIGNED, address, value);
    }

    public static long getLongAcquire(long address) {
        return (long) ATOMIC_LONG.getAcquire(memory(address, 8), address);
    }

    public static void putLongRelease(long address, long value) {
        ATOMIC_LONG.setRelease(memory(address, 8), address, value);
    }

    /** Copies between ranges that do not overlap, touching no byte outside them. */
    public static void copy(long from, long to, long bytes) {
        if (bytes < Long.BYTES || bytes > SHORT_COPY_BYTES) {
            MemorySegment.copy(memory(from, bytes), from, memory(to, bytes), to, bytes);
            return;
        }
        long last = bytes - Long.BYTES;
        for (long at = 0, end = Memory.beforeLastWord(bytes); at != end; at += Long.BYTES) {
            putLong(to + at, getLong(from + at));
        }
        putLong(to + last, getLong(from + last));
    }

    public static void fill(long address, long bytes, byte value) {
        segment(address, bytes).fill(value);
    }

    public static byte[] getBytes(long address, int length) {
        byte[] bytes = new byte[length];
        MemorySegment.copy(memory(address, length), JAVA_BYTE, address, bytes, 0, length);
        return bytes;
    }

    public static void putBytes(long address, byte[] bytes) {
        MemorySegment.copy(bytes, 0, memory(address, bytes.length), JAVA_BYTE, address, bytes.length);
    }
}

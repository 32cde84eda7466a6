package dev.gatun.kernel;

import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import java.lang.foreign.MemorySegment;
import java.util.function.ToLongBiFunction;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** Loads, stores and lookup tables that SIMD kernels share. */
final class Vectors {
    static final VectorSpecies<Integer> INTS = Species.SHAPE.withLanes(int.class);
    static final VectorSpecies<Long> LONGS = Species.SHAPE.withLanes(long.class);
    /** As many ints as a vector has longs. */
    static final VectorSpecies<Integer> HALF = Species.of(int.class, Integer.SIZE * LONGS.length());

    static final int BYTES = INTS.vectorByteSize();

    private static final VectorSpecies<Byte> INT_BYTES = Species.of(byte.class, Math.max(64, 8 * INTS.length()));
    private static final VectorSpecies<Short> INT_SHORTS = Species.of(short.class, 16 * INTS.length());
    /** How many values {@link #widenedBytes} may read past those that it gives, since no vector is under 64 bits. */
    static final int READ_AHEAD = INT_BYTES.length() - INTS.length();

    private Vectors() {}

    // No helper takes its species as a parameter: compiled on its own it could grow too large to inline, and box.
    static IntVector ints(long address) {
        return IntVector.fromMemorySegment(INTS, Raw.memory(address, BYTES), address, Species.ORDER);
    }

    static IntVector halfInts(long address) {
        return IntVector.fromMemorySegment(HALF, Raw.memory(address, BYTES / 2), address, Species.ORDER);
    }

    static IntVector widenedBytes(long address) {
        return (IntVector)
                ByteVector.fromMemorySegment(INT_BYTES, Raw.memory(address, INT_BYTES.length()), address, Species.ORDER)
                        .convertShape(VectorOperators.B2I, INTS, 0);
    }

    static IntVector widenedShorts(long address) {
        return (IntVector)
                ShortVector.fromMemorySegment(INT_SHORTS, Raw.memory(address, BYTES / 2), address, Species.ORDER)
                        .convertShape(VectorOperators.S2I, INTS, 0);
    }

    static LongVector longs(long address) {
        return LongVector.fromMemorySegment(LONGS, Raw.memory(address, BYTES), address, Species.ORDER);
    }

    static void store(IntVector vector, long address) {
        vector.intoMemorySegment(Raw.memory(address, vector.byteSize()), address, Species.ORDER);
    }

    static void store(LongVector vector, long address) {
        vector.intoMemorySegment(Raw.memory(address, BYTES), address, Species.ORDER);
    }

    /** For each pattern of {@code lanes} bits, a vector that is all ones in the lanes whose bit is set. */
    static long maskTable(int lanes, int width) {
        return table(lanes, width, (bits, lane) -> -((bits >>> lane) & 1L));
    }

    /**
     * For each pattern of {@code lanes} bits, a vector that starts with the positions of the set ones. That of a long
     * is given as those of its two ints.
     */
    static long positionTable(int lanes, int width) {
        return table(lanes, width, (bits, lane) -> {
            long position = Integer.numberOfTrailingZeros(Integer.expand(1 << lane, bits));
            return width == Long.BYTES ? 2 * position | (2 * position + 1) << Integer.SIZE : position;
        });
    }

    private static long table(int lanes, int width, ToLongBiFunction<Integer, Integer> entry) {
        byte[] bytes = new byte[(lanes * width) << lanes];
        for (int at = 0; at < bytes.length; at++) {
            long value = entry.applyAsLong(at / width / lanes, at / width % lanes);
            bytes[at] = (byte) (value >> (Byte.SIZE * (at % width)));
        }
        return Buffer.permanent(MemorySegment.ofArray(bytes)).address();
    }
}

package dev.gatun.kernel;

import dev.gatun.memory.Buffer;
import dev.gatun.memory.Memory;
import dev.gatun.memory.Raw;
import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** Whole vectors here; tails go to the scalar twin. */
final class BulkSimd extends BulkScalar {
    private static final VectorSpecies<Byte> BYTES = Species.SHAPE.withLanes(byte.class);
    private static final VectorSpecies<Byte> TEXT = VectorShape.S_128_BIT.withLanes(byte.class);
    private static final VectorSpecies<Integer> ROWS = Species.AT_MOST_256.withLanes(int.class);
    private static final VectorSpecies<Integer> INTS = Species.SHAPE.withLanes(int.class);
    private static final VectorSpecies<Long> LONGS = Species.SHAPE.withLanes(long.class);
    private static final VectorSpecies<Double> DOUBLES = Species.SHAPE.withLanes(double.class);
    private static final int VECTOR_BYTES = BYTES.length();
    private static final IntVector FIRST_ROWS = IntVector.zero(INTS).addIndex(1);
    private static final LongVector EVEN_LANES = LongVector.zero(LONGS).addIndex(2);
    private static final LongVector ODD_LANES = EVEN_LANES.add(1);
    /** For each byte, eight ints: the positions of its set bits. */
    private static final long POSITIONS = positionsOfSetBits();

    @Override
    void select(long bitmap, int size, long rows) {
        int whole = size & -64;
        // Only AVX-512 has an instruction that beats the table.
        long next = INTS.length() == 16 ? selectByCompress(bitmap, whole, rows) : selectByTable(bitmap, whole, rows);
        selectFrom(bitmap, whole, size, next);
    }

    private static long selectByCompress(long bitmap, int whole, long rows) {
        long next = rows;

        for (int start = 0; start < whole; start += 16) {
            int bits = Short.toUnsignedInt(Raw.getShort(bitmap + (start >>> 3)));
            FIRST_ROWS
                    .add(start)
                    .compress(VectorMask.fromLong(INTS, bits))
                    .intoMemorySegment(Raw.memory(next, VECTOR_BYTES), next, Species.ORDER);

            next += 4L * Integer.bitCount(bits);
        }
        return next;
    }

    private static long selectByTable(long bitmap, int whole, long rows) {
        long next = rows;
        for (int start = 0; start < whole; start += 8) {
            int bits = Byte.toUnsignedInt(Raw.getByte(bitmap + (start >>> 3)));
            for (int at = 0; at < 32; at += ROWS.vectorByteSize()) {
                long entry = POSITIONS + 32L * bits + at;
                IntVector.fromMemorySegment(ROWS, Raw.memory(entry, ROWS.vectorByteSize()), entry, Species.ORDER)
                        .add(start)
                        .intoMemorySegment(Raw.memory(next + at, ROWS.vectorByteSize()), next + at, Species.ORDER);
            }
            next += 4L * Integer.bitCount(bits);
        }
        return next;
    }

    @Override
    long sumInts(long values, int count) {
        // Each long lane holds two ints, which shifts part without a change of shape.
        int whole = 2 * LONGS.loopBound(count / 2);
        LongVector sum = LongVector.zero(LONGS);
        for (int i = 0; i < whole; i += 2 * LONGS.length()) {
            LongVector pairs = longs(values + 4L * i);
            LongVector even = pairs.lanewise(VectorOperators.LSHL, 32).lanewise(VectorOperators.ASHR, 32);
            sum = sum.add(even.add(pairs.lanewise(VectorOperators.ASHR, 32)));
        }
        return sum.reduceLanes(VectorOperators.ADD) + super.sumInts(values + 4L * whole, count - whole);
    }

    @Override
    Kernels.SplitSum sumLongs(long values, long bitmap, int size) {
        int whole = size & -64;
        LongVector upper = LongVector.zero(LONGS);
        LongVector wrapped = LongVector.zero(LONGS);
        for (int start = 0; start < whole; start += 64) {
            long word = Raw.getLong(bitmap + (start >>> 3));
            for (int lane = 0; lane < 64; lane += LONGS.length()) {
                LongVector vector = masked(values + 8L * start + 8L * lane, word >>> lane);
                upper = upper.add(vector.lanewise(VectorOperators.ASHR, 32));
                wrapped = wrapped.add(vector);
            }
        }
        long upperSum = upper.reduceLanes(VectorOperators.ADD);
        long lowerSum = wrapped.reduceLanes(VectorOperators.ADD) - (upperSum << 32);
        Kernels.SplitSum tail = super.sumLongs(values + 8L * whole, bitmap + (whole >>> 3), size - whole);
        return new Kernels.SplitSum(upperSum + tail.upper(), lowerSum + tail.lower());
    }

    @Override
    double sumDoubles(long values, long bitmap, int size) {
        int whole = size & -64;
        DoubleVector sum = DoubleVector.zero(DOUBLES);
        for (int start = 0; start < whole; start += 64) {
            long word = Raw.getLong(bitmap + (start >>> 3));
            for (int lane = 0; lane < 64; lane += LONGS.length()) {
                sum = sum.add(
                        masked(values + 8L * start + 8L * lane, word >>> lane).reinterpretAsDoubles());
            }
        }
        return sum.reduceLanes(VectorOperators.ADD)
                + super.sumDoubles(values + 8L * whole, bitmap + (whole >>> 3), size - whole);
    }

    @Override
    boolean narrowInt128(long values, int count, long to) {
        int whole = LONGS.loopBound(count);
        LongVector misfit = LongVector.zero(LONGS);
        for (int i = 0; i < whole; i += LONGS.length()) {
            LongVector first = longs(values + 16L * i);
            LongVector second = longs(values + 16L * i + VECTOR_BYTES);
            LongVector low = EVEN_LANES.selectFrom(first, second);
            LongVector high = ODD_LANES.selectFrom(first, second);
            misfit = misfit.or(high.lanewise(VectorOperators.XOR, low.lanewise(VectorOperators.ASHR, 63)));
            low.intoMemorySegment(Raw.memory(to + 8L * i, VECTOR_BYTES), to + 8L * i, Species.ORDER);
        }
        boolean fits = misfit.reduceLanes(VectorOperators.OR) == 0;
        boolean tailFits = super.narrowInt128(values + 16L * whole, count - whole, to + 8L * whole);
        return fits && tailFits;
    }

    @Override
    boolean isAscii(long bytes, long length) {
        long whole = length & -VECTOR_BYTES;
        LongVector seen = LongVector.zero(LONGS);
        for (long at = 0; at < whole; at += VECTOR_BYTES) {
            seen = seen.or(longs(bytes + at));
        }
        return (seen.reduceLanes(VectorOperators.OR) & 0x8080_8080_8080_8080L) == 0
                && super.isAscii(bytes + whole, length - whole);
    }

    /** Tries the word's first and last byte at every position at once (Muła, SIMD-friendly substring search). */
    @Override
    int indexOf(long text, int textLength, long word, int wordLength) {
        int lastStart = textLength - wordLength + 1 - TEXT.length();
        if (lastStart < 0) {
            return super.indexOf(text, textLength, word, wordLength);
        }
        byte first = Raw.getByte(word);
        byte last = Raw.getByte(word + wordLength - 1);
        for (int next = 0; next - TEXT.length() < lastStart; next += TEXT.length()) {
            // The last vector overlaps the one before, so that it ends with the text.
            int start = Math.min(next, lastStart);
            long candidates = text(text + start)
                    .eq(first)
                    .and(text(text + start + wordLength - 1).eq(last))
                    .toLong();
            for (; candidates != 0; candidates &= candidates - 1) {
                int at = start + Long.numberOfTrailingZeros(candidates);
                if (Memory.equal(text + at, word, wordLength)) {
                    return at;
                }
            }
        }
        return -1;
    }

    private static LongVector longs(long address) {
        return LongVector.fromMemorySegment(LONGS, Raw.memory(address, VECTOR_BYTES), address, Species.ORDER);
    }

    /** Zero in the lanes whose bit is clear. */
    private static LongVector masked(long address, long bits) {
        return LongVector.zero(LONGS).blend(longs(address), VectorMask.fromLong(LONGS, bits));
    }

    private static ByteVector text(long address) {
        return ByteVector.fromMemorySegment(TEXT, Raw.memory(address, TEXT.length()), address, Species.ORDER);
    }

    private static long positionsOfSetBits() {
        int[] positions = new int[256 * 8];
        for (int bits = 0; bits < 256; bits++) {
            int next = 8 * bits;
            for (int rest = bits; rest != 0; rest &= rest - 1) {
                positions[next++] = Integer.numberOfTrailingZeros(rest);
            }
        }
        return Buffer.permanent(MemorySegment.ofArray(positions)).address();
    }
}

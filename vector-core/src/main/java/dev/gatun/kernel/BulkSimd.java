package dev.gatun.kernel;

import static dev.gatun.kernel.Vectors.BYTES;
import static dev.gatun.kernel.Vectors.HALF;
import static dev.gatun.kernel.Vectors.INTS;
import static dev.gatun.kernel.Vectors.LONGS;
import static dev.gatun.kernel.Vectors.halfInts;
import static dev.gatun.kernel.Vectors.ints;
import static dev.gatun.kernel.Vectors.longs;
import static dev.gatun.kernel.Vectors.store;
import static dev.gatun.kernel.Vectors.widenedBytes;
import static dev.gatun.kernel.Vectors.widenedShorts;
import static dev.gatun.memory.Raw.near;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.I2L;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.NE;
import static jdk.incubator.vector.VectorOperators.OR;
import static jdk.incubator.vector.VectorOperators.XOR;

import dev.gatun.memory.Memory;
import dev.gatun.memory.Raw;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** Whole vectors here; tails go to the scalar twin. */
final class BulkSimd extends BulkScalar {
    private static final VectorSpecies<Byte> TEXT = VectorShape.S_128_BIT.withLanes(byte.class);
    private static final IntVector FIRST_ROWS = IntVector.zero(INTS).addIndex(1);
    private static final long POSITIONS = Species.HAS_MASKS ? 0 : Vectors.positionTable(INTS.length(), Integer.BYTES);

    // Shuffles and masks for 128-bit values, of four ints each.
    private static final int VALUES = INTS.length() / 4;
    private static final int[] LOW_INTS = lanes(lane -> 4 * (lane % VALUES));
    private static final int[] LOW_LONGS = lanes(lane -> 4 * (lane / 2 % VALUES) + lane % 2);
    private static final IntVector SWAPPED_LONGS = vector(lane -> lane ^ 2);
    private static final IntVector TRANSPOSED = vector(lane -> 4 * (lane % VALUES) + lane / VALUES);
    private static final IntVector NOT_NATURAL = vector(lane -> lane % 4 == 0 ? Integer.MIN_VALUE : -1);

    @Override
    void select(long bitmap, int size, long rows) {
        int whole = size & -64;
        long next = rows;
        IntVector first = IntVector.zero(INTS);
        for (int start = 0; start < whole; start += 64) {
            long word = Raw.getLong(bitmap + (start >>> 3));
            for (int lane = 0; lane < 64; lane += INTS.length()) {
                long bits = (word >>> lane) & ~(-1L << INTS.length());
                store(positions(bits).add(first), next);
                first = first.add(INTS.length());
                next += 4L * Long.bitCount(bits);
            }
        }
        selectFrom(bitmap, whole, size, next);
    }

    private static IntVector positions(long bits) {
        return Species.HAS_MASKS
                ? FIRST_ROWS.compress(VectorMask.fromLong(INTS, bits))
                : ints(POSITIONS + BYTES * bits);
    }

    @Override
    void toInts(int width, long from, int count, int mask, long to) {
        int whole = INTS.loopBound(Math.max(count - Vectors.READ_AHEAD, 0));
        for (long row = 0; row < whole; row += INTS.length()) {
            if (width == Short.BYTES) {
                store(widenedShorts(from + 2 * row).and(mask), to + 4 * row);
            } else {
                store(widenedBytes(from + row).and(mask), to + 4 * row);
            }
        }
        super.toInts(width, from + (long) width * whole, count - whole, mask, to + 4L * whole);
    }

    @Override
    void intsToLongs(long from, int count, long mask, long to) {
        int whole = HALF.loopBound(count);
        for (long at = 0; at < 4L * whole; at += BYTES / 2) {
            store(toLongs(halfInts(from + at)).and(mask), to + 2 * at);
        }
        super.intsToLongs(from + 4L * whole, count - whole, mask, to + 8L * whole);
    }

    @Override
    boolean narrowInt128(long values, int count, int width, long to) {
        int whole = INTS.loopBound(count);
        if (width != Integer.BYTES || !packNaturals(values, whole, to)) {
            whole = INTS.loopBound(Math.max(count - 1, 0));
            if (!narrowSigned(values, whole, width, to)) {
                return false;
            }
        }
        return super.narrowInt128(values + 16L * whole, count - whole, width, to + (long) width * whole);
    }

    /** Right only if all are ints from 0 up, which it returns. Then the rest of each is zero, and ORs merge them. */
    private static boolean packNaturals(long values, int whole, long to) {
        IntVector seen = IntVector.zero(INTS);
        for (int row = 0; row < whole; row += INTS.length()) {
            long from = near(values + 16L * row);
            LongVector a = longs(from);
            LongVector b = longs(from + BYTES);
            LongVector c = longs(from + 2L * BYTES);
            LongVector d = longs(from + 3L * BYTES);
            seen = seen.or(a.or(b).or(c.or(d)).reinterpretAsInts());
            IntVector first = a.or(b.lanewise(LSHL, 32)).reinterpretAsInts();
            IntVector second = c.or(d.lanewise(LSHL, 32)).reinterpretAsInts();
            store(TRANSPOSED.selectFrom(first.or(SWAPPED_LONGS.selectFrom(second))), to + 4L * row);
        }
        return seen.and(NOT_NATURAL).reduceLanes(OR) == 0;
    }

    /**
     * Works on ints, which AVX2 can shuffle and shift: a value fits if each one dropped repeats the sign of the one
     * before. Reads one int past the last value.
     */
    private static boolean narrowSigned(long values, int whole, int width, long to) {
        IntVector kept = IntVector.fromArray(INTS, width == Integer.BYTES ? LOW_INTS : LOW_LONGS, 0);
        long keptBytes = BYTES / 16L * width;
        IntVector misfits = IntVector.zero(INTS);
        for (int row = 0; row < whole; row += INTS.length()) {
            for (int part = 0; part < 4; part++) {
                long at = near(values + 16L * row) + (long) BYTES * part;
                IntVector vector = ints(at);
                misfits = misfits.or(ints(at + 4).lanewise(XOR, vector.lanewise(ASHR, 31)));
                store(kept.selectFrom(vector), to + (long) width * row + keptBytes * part);
            }
        }
        return (misfits.compare(NE, 0).toLong() & (width == Integer.BYTES ? 0x7777 : 0x6666)) == 0;
    }

    @Override
    int multiplyInts(Arithmetic.Operand left, Arithmetic.Operand right, int count, long to) {
        long first = left.address();
        long second = right.address();
        long firstMask = left.offsetMask();
        long secondMask = right.offsetMask();
        int whole = HALF.loopBound(count);
        IntVector leftMagnitudes = IntVector.zero(HALF);
        IntVector rightMagnitudes = leftMagnitudes;
        for (long at = 0; at < 4L * whole; at += BYTES / 2) {
            IntVector a = halfInts(first + (at & firstMask));
            IntVector b = halfInts(second + (at & secondMask));
            leftMagnitudes = leftMagnitudes.or(a.lanewise(XOR, a.lanewise(ASHR, 31)));
            rightMagnitudes = rightMagnitudes.or(b.lanewise(XOR, b.lanewise(ASHR, 31)));
            // C2 sees that both were ints, and uses one instruction where longs take seven.
            store(toLongs(a).mul(toLongs(b)), to + 2 * at);
        }
        int bits = Arithmetic.MULTIPLY.resultBits(leftMagnitudes.reduceLanes(OR), rightMagnitudes.reduceLanes(OR));
        long done = 4L * whole;
        return Math.max(bits, super.multiplyInts(left.skip(done), right.skip(done), count - whole, to + 2 * done));
    }

    @Override
    boolean isAscii(long bytes, long length) {
        long whole = length & -BYTES;
        LongVector seen = LongVector.zero(LONGS);
        for (long at = 0; at < whole; at += BYTES) {
            seen = seen.or(longs(bytes + at));
        }
        return (seen.reduceLanes(OR) & 0x8080_8080_8080_8080L) == 0 && super.isAscii(bytes + whole, length - whole);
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

    private static LongVector toLongs(IntVector half) {
        return (LongVector) half.convertShape(I2L, LONGS, 0);
    }

    private static ByteVector text(long address) {
        return ByteVector.fromMemorySegment(TEXT, Raw.memory(address, TEXT.length()), address, Species.ORDER);
    }

    private static int[] lanes(IntUnaryOperator value) {
        return IntStream.range(0, INTS.length()).map(value).toArray();
    }

    private static IntVector vector(IntUnaryOperator value) {
        return IntVector.fromArray(INTS, lanes(value), 0);
    }
}

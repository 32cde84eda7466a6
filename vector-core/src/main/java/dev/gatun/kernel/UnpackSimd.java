package dev.gatun.kernel;

import static dev.gatun.kernel.Vectors.BYTES;
import static dev.gatun.kernel.Vectors.INTS;
import static dev.gatun.kernel.Vectors.ints;
import static dev.gatun.kernel.Vectors.store;
import static dev.gatun.memory.Raw.near;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;

import jdk.incubator.vector.IntVector;

/** A value lies in at most two ints of the input: shuffles bring both to its lane, and shifts join them. */
final class UnpackSimd extends UnpackScalar {
    /** Two vectors hold a multiple of eight values, and so end on a byte, however short a vector is. */
    private static final int STEP = 2 * INTS.length();

    @Override
    void unpack(long packed, long first, int width, int count, long to) {
        int head = (int) Math.min(count, -first & 7);
        int steps = (count - head) / STEP;
        int done = head + steps * STEP;
        super.unpack(packed, first, width, head, to);
        unpackSteps(packed + ((first + head) >>> 3) * width, width, steps, to + 4L * head);
        super.unpack(packed, first + done, width, count - done, to + 4L * done);
    }

    private static void unpackSteps(long packed, int width, int steps, long to) {
        int halfBits = INTS.length() * width;
        IntVector bits = IntVector.zero(INTS).addIndex(1).mul(width);
        IntVector laterBits = INTS.length() % 8 == 0 ? bits : bits.add(halfBits & 7);
        int mask = -1 >>> -width;
        long from = packed;
        for (long at = to, end = to + 2L * BYTES * steps; at != end; at += 2L * BYTES) {
            store(values(ints(near(from)), bits).and(mask), near(at));
            store(values(ints(near(from + (halfBits >>> 3))), laterBits).and(mask), near(at) + BYTES);
            from += halfBits >>> 2;
        }
    }

    /** The 32 bits of {@code words} from each position in {@code bits}. */
    private static IntVector values(IntVector words, IntVector bits) {
        IntVector low = bits.lanewise(LSHR, 5);
        // In two shifts, because one by 32 would shift nothing.
        IntVector upper = low.add(1).selectFrom(words).lanewise(LSHL, 1).lanewise(LSHL, bits.not());
        return low.selectFrom(words).lanewise(LSHR, bits).or(upper);
    }
}

package dev.gatun.kernel;

import static dev.gatun.kernel.Vectors.BYTES;
import static dev.gatun.kernel.Vectors.INTS;
import static dev.gatun.kernel.Vectors.ints;
import static dev.gatun.kernel.Vectors.store;
import static dev.gatun.memory.Raw.near;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.OR;

import dev.gatun.memory.Raw;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;

/**
 * Where 64 keys lie close together, as sorted keys and small dictionaries do, their part of the set fits a register,
 * and a shuffle looks them up. Otherwise only the loads are scalar: the Vector API cannot gather from native memory.
 */
final class MemberSimd extends MemberScalar {
    private static final int WINDOW = Byte.SIZE * BYTES;

    @Override
    void test(long keys, int count, int least, int last, long set, long work, long bitmap) {
        int whole = count & -64;
        int start = 0;
        while (start < whole) {
            int close = testClose(keys, start, whole, least, last, set, bitmap);
            // Scattered keys cost few vain tries, and a gap between sorted ones only a short detour.
            start = Math.min(whole, close + (close > start ? 64 : Membership.STRETCH));
            placeAll(keys + 4L * close, start - close, least, last, work);
            loadAll(set, start - close, work);
            testAll(start - close, work, bitmap + (close >>> 3));
        }
        super.test(keys + 4L * whole, count - whole, least, last, set, work, bitmap + (whole >>> 3));
    }

    /** Returns the first row that it could not do. */
    private static int testClose(long keys, int from, int end, int least, int last, long set, long bitmap) {
        for (int start = from; start < end; start += 64) {
            long block = near(keys + 4L * start);
            int first = last < WINDOW ? 0 : Math.min(Math.max(Raw.getInt(block) - least, 0), last) & -8;
            IntVector window = ints(near(set + (first >>> 3)));
            IntVector all = IntVector.zero(INTS);
            long found = 0;
            for (int lane = 0; lane < 64; lane += INTS.length()) {
                IntVector offsets = ints(block + 4L * lane).sub(least + first);
                all = all.or(offsets);
                found |= bits(offsets.lanewise(LSHR, 5).selectFrom(window), offsets) << lane;
            }
            if (all.and(-WINDOW).compare(VectorOperators.NE, 0).anyTrue()) {
                return start;
            }
            Raw.putLong(bitmap + (start >>> 3), found);
        }
        return end;
    }

    /** An offset outside the set becomes the one just past it, whose bit is clear. */
    private static void placeAll(long keys, int count, int least, int last, long work) {
        for (long at = 0; at < 4L * count; at += BYTES) {
            IntVector offsets = ints(keys + at).sub(least);
            offsets = offsets.lanewise(OR, offsets.lanewise(ASHR, 31))
                    .and(Integer.MAX_VALUE)
                    .min(last + 1);
            store(offsets, work + at);
        }
    }

    private static void loadAll(long set, int count, long work) {
        long words = near(set);
        for (int start = 0; start < count; start += 8) {
            long offsets = near(work + 4L * start);
            for (int i = 0; i < 8; i++) {
                long word = Integer.toUnsignedLong(Raw.getInt(offsets + 4L * i)) >>> 5;
                Raw.putInt(offsets + 4L * (Membership.STRETCH + i), Raw.getInt(words + 4 * word));
            }
        }
    }

    private static void testAll(int count, long work, long bitmap) {
        for (int start = 0; start < count; start += 64) {
            long block = near(work + 4L * start);
            long found = 0;
            for (int lane = 0; lane < 64; lane += INTS.length()) {
                found |= bits(ints(block + 4L * (Membership.STRETCH + lane)), ints(block + 4L * lane)) << lane;
            }
            Raw.putLong(bitmap + (start >>> 3), found);
        }
    }

    /** Of each word, the bit that the low five bits of its offset number. */
    private static long bits(IntVector words, IntVector offsets) {
        return words.lanewise(LSHL, offsets.not()).lt(0).toLong();
    }
}

package dev.gatun.kernel;

import dev.gatun.memory.Raw;

/** {@link ByteClasses} eight bytes at a time. */
class ClassesScalar {
    private static final long ONES = 0x0101_0101_0101_0101L;
    private static final long LOW_BITS = 0x7F * ONES;
    /** Moves the top bit of each byte into the top byte. */
    private static final long GATHER = 0x0002_0408_1020_4081L;

    void find(long text, int groups, int kinds, long bitmaps) {
        for (long group = 0; group < groups; group++) {
            for (int kind = 0; kind < 4; kind++) {
                long found = matches(text + 64 * group, ((kinds >>> (8 * kind)) & 0xFF) * ONES);
                Raw.putLong(bitmaps + ByteClasses.GROUP_BYTES * group + 8L * kind, found);
            }
        }
    }

    private static long matches(long text, long pattern) {
        long found = 0;
        for (int at = 0; at < 64; at += 8) {
            long difference = Raw.getLong(text + at) ^ pattern;
            long zeros = ~((difference & LOW_BITS) + LOW_BITS | difference | LOW_BITS);
            found |= ((zeros * GATHER) >>> 56) << at;
        }
        return found;
    }
}

package dev.gatun.kernel;

import dev.gatun.memory.Raw;

/** {@link Membership} one row at a time. */
class MemberScalar {
    void test(long keys, int count, int least, int last, long set, long work, long bitmap) {
        for (int start = 0; start < count; start += 64) {
            long found = 0;
            for (int row = Math.min(start + 64, count) - 1; row >= start; row--) {
                long offset = Integer.toUnsignedLong(Raw.getInt(keys + 4L * row) - least);
                long inside = ~(last - offset) >> 63;
                found = found << 1 | (Raw.getLong(set + 8 * ((offset & inside) >>> 6)) >>> offset & inside & 1);
            }
            Raw.putLong(bitmap + (start >>> 3), found);
        }
    }
}

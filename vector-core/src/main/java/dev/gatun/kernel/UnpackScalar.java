package dev.gatun.kernel;

import dev.gatun.memory.Raw;

/** See {@link Unpacking}. */
class UnpackScalar {
    void unpack(long packed, long first, int width, int count, long to) {
        long mask = ~(-1L << width);
        long bit = first * width;
        for (int i = 0; i < count; i++, bit += width) {
            Raw.putInt(to + 4L * i, (int) Unpacking.read(packed, bit, mask));
        }
    }
}

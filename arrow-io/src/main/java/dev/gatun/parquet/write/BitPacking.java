package dev.gatun.parquet.write;

import dev.gatun.memory.Raw;

/** Packs unsigned numbers end to end, the lowest bit first, into padded memory. */
final class BitPacking {
    private BitPacking() {}

    /** How many bits {@code greatest} takes. */
    static int width(long greatest) {
        return Long.SIZE - Long.numberOfLeadingZeros(greatest);
    }

    /** Packs groups of eight ints, each into {@code width} bytes. */
    static void packInts(long ints, int groups, int width, long to) {
        if (width <= Byte.SIZE) {
            for (int group = 0; group < groups; group++) {
                long from = ints + 32L * group;
                Raw.putLong(to + (long) width * group, four(from, width) | four(from + 16, width) << (4 * width));
            }
        } else if (width <= Short.SIZE) {
            int half = 4 * width;
            for (int group = 0; group < groups; group++) {
                long second = four(ints + 32L * group + 16, width);
                long at = to + (long) width * group;
                // Two shifts, because one by 64 would shift nothing.
                Raw.putLong(at, four(ints + 32L * group, width) | second << (half - 1) << 1);
                Raw.putLong(at + 8, second >>> (Long.SIZE - half));
            }
        } else {
            long[] values = new long[Byte.SIZE];
            for (int group = 0; group < groups; group++) {
                for (int i = 0; i < values.length; i++) {
                    values[i] = Raw.getInt(ints + 32L * group + 4L * i);
                }
                packLongs(values, 0, values.length, width, to + (long) width * group);
            }
        }
    }

    static void packLongs(long[] values, int start, int end, int width, long to) {
        long at = to;
        long word = 0;
        int used = 0;
        for (int i = start; i < end; i++) {
            word |= values[i] << used;
            used += width;
            if (used >= Long.SIZE) {
                Raw.putLong(at, word);
                at += Long.BYTES;
                used -= Long.SIZE;
                word = values[i] >>> 1 >>> (width - used - 1);
            }
        }
        Raw.putLong(at, word);
    }

    private static long four(long ints, int width) {
        return two(ints, width) | two(ints + 8, width) << (2 * width);
    }

    private static long two(long ints, int width) {
        long both = Raw.getLong(ints);
        return (both & 0xFFFF_FFFFL) | (both >>> Integer.SIZE) << width;
    }
}

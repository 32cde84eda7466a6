package dev.gatun.kernel;

import static dev.gatun.kernel.BulkScalar.word;

import dev.gatun.memory.Raw;

/** Sums of those of {@code size} values whose bit is set. */
class SumScalar {
    long sumInts(int width, int mask, long values, long bitmap, int size) {
        long sum = 0;
        for (int start = 0; start < size; start += 64) {
            for (long word = word(bitmap, start, size); word != 0; word &= word - 1) {
                long at = values + (long) width * (start + Long.numberOfTrailingZeros(word));
                sum += mask & (width == 4 ? Raw.getInt(at) : width == 2 ? Raw.getShort(at) : Raw.getByte(at));
            }
        }
        return sum;
    }

    Kernels.SplitSum sumLongs(long values, long bitmap, int size) {
        long upper = 0;
        long lower = 0;
        for (int start = 0; start < size; start += 64) {
            for (long word = word(bitmap, start, size); word != 0; word &= word - 1) {
                long value = Raw.getLong(values + 8L * (start + Long.numberOfTrailingZeros(word)));
                upper += value >> 32;
                lower += value & 0xFFFF_FFFFL;
            }
        }
        return new Kernels.SplitSum(upper, lower);
    }

    double sumDoubles(long values, long bitmap, int size) {
        double sum = 0;
        for (int start = 0; start < size; start += 64) {
            for (long word = word(bitmap, start, size); word != 0; word &= word - 1) {
                sum += Raw.getDouble(values + 8L * (start + Long.numberOfTrailingZeros(word)));
            }
        }
        return sum;
    }
}

package dev.gatun.parquet.write;

import dev.gatun.column.Widths;
import dev.gatun.memory.Raw;
import java.util.Arrays;

/** DELTA_BINARY_PACKED: the differences between neighbours, less the least of their block, and bit-packed. */
final class Deltas {
    private static final int BLOCK = 256;
    private static final int MINIBLOCKS = 4;
    private static final int MINIBLOCK = BLOCK / MINIBLOCKS;

    private Deltas() {}

    /** Writes at least one integer of 4 or 8 bytes. Differences wrap around at that width. */
    static void write(long values, int count, int width, Bytes to) {
        to.putVarint(BLOCK);
        to.putVarint(MINIBLOCKS);
        to.putVarint(count);
        to.putVarint(zigzag(Widths.readSigned(values, width)));
        long[] deltas = new long[BLOCK];
        for (int start = 1; start < count; start += BLOCK) {
            int length = Math.min(BLOCK, count - start);
            subtract(values + (long) width * start, length, width, deltas);
            writeBlock(deltas, length, to);
        }
    }

    private static void subtract(long values, int count, int width, long[] deltas) {
        if (width == Long.BYTES) {
            for (int i = 0; i < count; i++) {
                deltas[i] = Raw.getLong(values + 8L * i) - Raw.getLong(values + 8L * i - 8);
            }
        } else {
            for (int i = 0; i < count; i++) {
                int wrapped = Raw.getInt(values + 4L * i) - Raw.getInt(values + 4L * i - 4);
                deltas[i] = wrapped;
            }
        }
    }

    private static void writeBlock(long[] deltas, int count, Bytes to) {
        long least = Long.MAX_VALUE;
        for (int i = 0; i < count; i++) {
            least = Math.min(least, deltas[i]);
        }
        Arrays.fill(deltas, count, BLOCK, least);
        to.putVarint(zigzag(least));
        long widths = to.reserve(MINIBLOCKS + (long) Long.BYTES * BLOCK);
        long at = widths + MINIBLOCKS;
        // A miniblock past the last value has a width of zero, and so no bytes.
        for (int miniblock = 0; miniblock < MINIBLOCKS; miniblock++) {
            int start = miniblock * MINIBLOCK;
            long anyBits = 0;
            for (int i = start; i < start + MINIBLOCK; i++) {
                deltas[i] -= least;
                anyBits |= deltas[i];
            }
            int bits = BitPacking.width(anyBits);
            Raw.putByte(widths + miniblock, (byte) bits);
            BitPacking.packLongs(deltas, start, start + MINIBLOCK, bits, at);
            at += (long) bits * MINIBLOCK / Byte.SIZE;
        }
        to.endAt(at);
    }

    private static long zigzag(long value) {
        return value << 1 ^ value >> (Long.SIZE - 1);
    }
}

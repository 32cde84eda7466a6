package dev.gatun.parquet.write;

import dev.gatun.memory.Raw;

/** The encoding of levels and dictionary codes: runs of one value between bit-packed groups of eight. */
final class Hybrid {
    private static final int GROUP = 8;
    /** A shorter run saves next to nothing, and breaks a reader's stride. */
    private static final int SHORTEST_RUN_BITS = 64;

    private Hybrid() {}

    /** About how much {@link #writeCodes} writes at most. */
    static long codeBytes(int count, int entries) {
        return (long) count * codeWidth(entries) / Byte.SIZE + Integer.BYTES;
    }

    /** Writes the codes of a dictionary with so many {@code entries}, after their width. */
    static void writeCodes(long codes, int count, int entries, Bytes to) {
        to.putByte(codeWidth(entries));
        write(codes, count, codeWidth(entries), to);
    }

    /** @param ints followed by padding, which this overwrites */
    static void write(long ints, int count, int width, Bytes to) {
        Raw.fill(ints + 4L * count, 4L * GROUP, (byte) 0);
        int shortest = Math.max(GROUP, SHORTEST_RUN_BITS / width);
        int written = 0;
        for (int at = 0; at + shortest <= count; ) {
            int run = isUniform(ints + 4L * at) ? runLength(ints + 4L * at, count - at) : 0;
            if (run < shortest) {
                at += Math.max(GROUP, run & -GROUP);
            } else {
                writePacked(ints + 4L * written, at - written, width, to);
                writeRun(Raw.getInt(ints + 4L * at), run, width, to);
                at += run;
                written = at;
            }
        }
        writePacked(ints + 4L * written, count - written, width, to);
    }

    static void writeRun(int value, int length, int width, Bytes to) {
        to.putVarint((long) length << 1);
        Raw.putInt(to.extend(Math.ceilDiv(width, Byte.SIZE)), value);
    }

    private static void writePacked(long ints, int count, int width, Bytes to) {
        int groups = Math.ceilDiv(count, GROUP);
        if (groups > 0) {
            to.putVarint((long) groups << 1 | 1);
            BitPacking.packInts(ints, groups, width, to.extend((long) groups * width));
        }
    }

    private static int codeWidth(int entries) {
        return Math.max(1, BitPacking.width(entries - 1));
    }

    private static boolean isUniform(long group) {
        long pair = Raw.getLong(group);
        long others =
                (pair ^ Raw.getLong(group + 8)) | (pair ^ Raw.getLong(group + 16)) | (pair ^ Raw.getLong(group + 24));
        return (others | (pair ^ Long.rotateLeft(pair, Integer.SIZE))) == 0;
    }

    private static int runLength(long ints, int most) {
        int value = Raw.getInt(ints);
        int length = GROUP;
        while (length < most && Raw.getInt(ints + 4L * length) == value) {
            length++;
        }
        return length;
    }
}

package dev.gatun.arrow.ipc;

import dev.gatun.arrow.array.Corrupt;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import io.airlift.compress.v3.xxhash.XxHash32Hasher;
import io.airlift.compress.v3.xxhash.XxHash32JavaHasher;

/**
 * Decompresses the LZ4 frame format. aircompressor refuses frames whose blocks refer to earlier ones, and those are
 * what Arrow C++ writes. Input and output are pooled buffers, whose padding lets copies run over by a few words.
 */
final class Lz4Frame {
    private static final int MAGIC = 0x184D2204;
    private static final int VERSION_AND_FIXED_FLAGS = 0xC3;
    private static final int VERSION_ONE = 0x40;
    private static final int BLOCK_CHECKSUMS = 0x10;
    private static final int CONTENT_SIZE = 0x08;
    private static final int CONTENT_CHECKSUM = 0x04;
    private static final int SHORTEST_MATCH = 4;
    private static final int LONGER = 15;

    private final long inputEnd;
    private final long outputStart;
    private final long outputEnd;
    private long input;
    private long output;

    private Lz4Frame(Buffer from, Buffer to) {
        input = from.address();
        inputEnd = input + from.size();
        outputStart = to.address();
        output = outputStart;
        outputEnd = outputStart + to.size();
    }

    /** Returns how many bytes were written. */
    static long decompress(Buffer from, Buffer to) {
        Lz4Frame decoder = new Lz4Frame(from, to);
        while (decoder.input < decoder.inputEnd) {
            decoder.frame();
        }
        return decoder.output - decoder.outputStart;
    }

    private void frame() {
        check(Raw.getInt(take(4)) == MAGIC);
        int flags = Raw.getByte(take(2));
        check((flags & VERSION_AND_FIXED_FLAGS) == VERSION_ONE);
        take((flags & CONTENT_SIZE) != 0 ? 9 : 1);
        long content = output;
        for (int header = Raw.getInt(take(4)); header != 0; header = Raw.getInt(take(4))) {
            int length = header & Integer.MAX_VALUE;
            long block = take(length);
            if ((flags & BLOCK_CHECKSUMS) != 0) {
                checkSum(block, length);
            }
            if (header < 0) {
                check(length <= outputEnd - output);
                Raw.copy(block, output, length);
                output += length;
            } else {
                output = block(block, block + length, output);
            }
        }
        if ((flags & CONTENT_CHECKSUM) != 0) {
            checkSum(content, output - content);
        }
    }

    private long block(long start, long end, long target) {
        long from = start;
        long to = target;
        while (true) {
            check(from < end);
            long token = Raw.getByte(from++) & 0xFF;
            long literals = token >>> 4;
            if (literals == LONGER) {
                long more = extraLength(from, end);
                literals += more;
                from += more / 255 + 1;
            }
            check(literals <= end - from && literals <= outputEnd - to);
            copyWords(from, to, literals);
            from += literals;
            to += literals;
            if (from == end) {
                return to;
            }
            check(end - from >= 2);
            long distance = Raw.getShort(from) & 0xFFFF;
            from += 2;
            long length = (token & LONGER) + SHORTEST_MATCH;
            if ((token & LONGER) == LONGER) {
                long more = extraLength(from, end);
                length += more;
                from += more / 255 + 1;
            }
            check(distance != 0 && distance <= to - outputStart && length <= outputEnd - to);
            copyMatch(to, distance, length);
            to += length;
        }
    }

    /** The sum of a run of 255s and the byte that ends it. */
    private static long extraLength(long start, long end) {
        long from = start;
        while (from < end && Raw.getByte(from) == -1) {
            from++;
        }
        check(from < end);
        return 255 * (from - start) + (Raw.getByte(from) & 0xFF);
    }

    private static void copyMatch(long to, long distance, long length) {
        if (distance >= Long.BYTES) {
            copyWords(to - distance, to, length);
            return;
        }
        // Once a word of the pattern is written, a whole number of periods back is far enough to copy by words.
        for (int i = 0; i < Long.BYTES; i++) {
            Raw.putByte(to + i, Raw.getByte(to + i - distance));
        }
        if (length > Long.BYTES) {
            long periods = distance * Math.ceilDiv(Long.BYTES, (int) distance);
            copyWords(to + Long.BYTES - periods, to + Long.BYTES, length - Long.BYTES);
        }
    }

    private static void copyWords(long from, long to, long length) {
        long done = 0;
        do {
            Raw.putLong(to + done, Raw.getLong(from + done));
            done += Long.BYTES;
        } while (done < length);
    }

    private void checkSum(long start, long length) {
        XxHash32Hasher hasher = new XxHash32JavaHasher(0);
        if (hasher.update(Raw.segment(start, length)).digest() != Raw.getInt(take(4))) {
            throw Corrupt.data("an LZ4 buffer does not match its checksum");
        }
    }

    private long take(int bytes) {
        check(bytes <= inputEnd - input);
        input += bytes;
        return input - bytes;
    }

    private static void check(boolean wellFormed) {
        if (!wellFormed) {
            throw Corrupt.data("an LZ4 buffer is corrupt");
        }
    }
}

package dev.gatun.parquet;

import dev.gatun.memory.Buffer;
import dev.gatun.memory.Memory;
import dev.gatun.memory.Raw;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Decompresses the Snappy that plain 64-bit numbers make. Nearly every number becomes a literal of its few low bytes
 * and a copy of the rest, or a run of them one copy. Taking such a pair as one word is much faster than a general
 * decoder can be. On anything else, corrupt input too, it soon gives up.
 */
public final class SnappyWords {
    private static final int[] LENGTHS = byTag(tag -> 4 + (tag >>> 2 & 7), tag -> 1 + (tag >>> 2));
    private static final int[] OFFSET_MASKS = byTag(_ -> 0xFF, _ -> 0xFFFF);
    private static final int[] OFFSET_TOPS = byTag(tag -> tag >>> 5 << 8, _ -> 0);
    private static final int LONGEST_COPY = 64;
    /** It bears one irregular element for so many bytes of output, after a first few. */
    private static final int BYTES_PER_IRREGULAR = 48;

    private static final int FIRST_IRREGULAR = 128;

    private final long inputEnd;
    private final long outputStart;
    private final long outputEnd;
    private long in;
    private long out;

    private SnappyWords(Buffer input, Buffer output) {
        this.in = input.address();
        this.inputEnd = in + input.size();
        this.out = output.address();
        this.outputStart = out;
        this.outputEnd = out + output.size();
    }

    /** Whether it has filled {@code output} exactly. {@code input} must be padded. */
    public static boolean decompress(Buffer input, Buffer output) {
        return new SnappyWords(input, output).run();
    }

    private boolean run() {
        if (statedLength() != outputEnd - outputStart) {
            return false;
        }
        for (long irregular = -FIRST_IRREGULAR; in < inputEnd; irregular++) {
            if (irregular * BYTES_PER_IRREGULAR > out - outputStart || !element()) {
                return false;
            }
            words();
        }
        return in == inputEnd && out == outputEnd;
    }

    private long statedLength() {
        long length = 0;
        for (int shift = 0; shift < 35 && in < inputEnd; shift += 7) {
            byte part = Raw.getByte(in++);
            length |= (part & 0x7FL) << shift;
            if (part >= 0) {
                return length;
            }
        }
        return -1;
    }

    /** Goes on for as long as the elements make whole words. */
    private void words() {
        long from = in;
        long to = out;
        long lastFrom = inputEnd - Long.BYTES;
        long lastTo = outputEnd - LONGEST_COPY;
        long start = outputStart;
        while (from <= lastFrom && to <= lastTo) {
            long bits = Raw.getLong(from);
            if ((bits & 0xF3) == 0) {
                // A literal of 1 to 4 bytes. Shifts use the low six bits of this, which are 8 for each byte past one.
                int shift = (int) bits << 1;
                int copy = (int) (bits >>> 16 >>> shift);
                int extra = (int) bits >>> 2 & 3;
                long source = to - offset(copy);
                if (length(copy) + extra != 7 || source > to - Long.BYTES || source < start) {
                    break;
                }
                long literal = bits >>> 8;
                Raw.putLong(to, literal ^ ((literal ^ Raw.getLong(source)) & -256L << shift));
                to += Long.BYTES;
                from = from + 3 + extra + (copy & 3);
            } else {
                int length = length((int) bits);
                long source = to - offset((int) bits);
                if ((length & 7) != 0 || source > to - Long.BYTES || source < start) {
                    break;
                }
                copyWords(source, to, length);
                to += length;
                from += 1 + (bits & 3);
            }
        }
        in = from;
        out = to;
    }

    private static void copyWords(long source, long to, int length) {
        if (source == to - Long.BYTES) {
            // Writing too much is cheaper than a branch on the length.
            long word = Raw.getLong(source);
            for (int at = 0; at < LONGEST_COPY; at += Long.BYTES) {
                Raw.putLong(Raw.near(to) + at, word);
            }
        } else {
            for (long at = 0; at != length; at += Long.BYTES) {
                Raw.putLong(to + at, Raw.getLong(source + at));
            }
        }
    }

    /** Of the copy whose tag is the low byte, if its offset has one byte or two. Otherwise -1. */
    private static int length(int copy) {
        return LENGTHS[copy & 0xFF];
    }

    private static int offset(int copy) {
        return (copy >>> 8 & OFFSET_MASKS[copy & 0xFF]) | OFFSET_TOPS[copy & 0xFF];
    }

    /** A value for each tag, by whether it is a copy with an offset of one byte or of two. */
    private static int[] byTag(IntUnaryOperator oneByte, IntUnaryOperator twoBytes) {
        return IntStream.range(0, 256)
                .map(tag -> (tag & 3) == 1 ? oneByte.applyAsInt(tag) : (tag & 3) == 2 ? twoBytes.applyAsInt(tag) : -1)
                .toArray();
    }

    /** Any one element but a copy with an offset of four bytes, which no block of 64 KB needs. */
    private boolean element() {
        int bits = Raw.getInt(in);
        int kind = bits & 3;
        if (kind == 0) {
            return literal((bits & 0xFF) >>> 2);
        }
        int length = length(bits);
        int offset = offset(bits);
        in += 1 + kind;
        if (length < 0 || length > outputEnd - out || offset == 0 || offset > out - outputStart) {
            return false;
        }
        for (long end = out + length; out != end; out++) {
            Raw.putByte(out, Raw.getByte(out - offset));
        }
        return true;
    }

    private boolean literal(int code) {
        int lengthBytes = Math.max(0, code - 59);
        long length = 1 + (lengthBytes == 0 ? code : Memory.readShort(in + 1, lengthBytes));
        in += 1 + lengthBytes;
        if (length > inputEnd - in || length > outputEnd - out) {
            return false;
        }
        Raw.copy(in, out, length);
        in += length;
        out += length;
        return true;
    }
}

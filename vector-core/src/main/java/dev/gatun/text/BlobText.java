package dev.gatun.text;

import dev.gatun.column.Output;
import dev.gatun.memory.Raw;
import java.util.HexFormat;

/** A BLOB as text: printable ASCII stands for itself, and any other byte is written as in {@code \x0A}. */
public final class BlobText {
    private static final HexFormat HEX = HexFormat.of().withUpperCase();
    public static final int ESCAPE_LENGTH = 4;

    private BlobText() {}

    public static void format(long bytes, int length, Output out) {
        long size = 0;
        for (int index = 0; index < length; index++) {
            size += isPlain(Raw.getByte(bytes + index)) ? 1 : ESCAPE_LENGTH;
        }
        long start = out.reserve(size + ESCAPE_LENGTH);
        long at = start;
        // Bounded by the size too, in case the bytes changed after they were measured.
        for (int index = 0; index < length && at < start + size; index++) {
            byte next = Raw.getByte(bytes + index);
            at = isPlain(next) ? Ascii.put(at, (char) next) : escape(at, next);
        }
        Ascii.commit(start, at, out);
    }

    /** CSV knows a BLOB by an escape outside quotes, so the first byte is one, as are those that would need quotes. */
    public static boolean isEscapedInCsv(int index, byte value) {
        return isPlain(value) && (index == 0 || value == ' ' || value == ',' || value == ';' || value == '|');
    }

    public static long escape(long at, byte value) {
        return Ascii.put(Ascii.put(Ascii.put(at, "\\x"), HEX.toHighHexDigit(value)), HEX.toLowHexDigit(value));
    }

    public static void parse(CastStep step, long text, int length, Output out) {
        long start = out.reserve(length);
        long at = start;
        int index = 0;
        while (index < length) {
            int next = Raw.getByte(text + index);
            boolean escaped = next == '\\';
            if (escaped) {
                next = escapedByte(text + index, length - index);
            }
            if (next < 0) {
                step.rejectText(text, length, out);
                return;
            }
            Raw.putByte(at++, (byte) next);
            index += escaped ? ESCAPE_LENGTH : 1;
        }
        Ascii.commit(start, at, out);
    }

    /** How many bytes are escaped in a text that {@link #format} or the CSV writer could have written; otherwise -1. */
    public static int countEscapes(long text, int length) {
        int count = 0;
        for (int index = 0; index < length; index++) {
            if (!isPlain(Raw.getByte(text + index))) {
                int value = escapedByte(text + index, length - index);
                if (value < 0 || (isPlain((byte) value) && !isEscapedInCsv(index, (byte) value))) {
                    return -1;
                }
                count++;
            }
        }
        return count;
    }

    /** Negative unless an escape starts at {@code text}. */
    private static int escapedByte(long text, int length) {
        boolean whole = length >= ESCAPE_LENGTH && Raw.getByte(text) == '\\' && Raw.getByte(text + 1) == 'x';
        return whole ? (hexDigit(text + 2) << 4) | hexDigit(text + 3) : -1;
    }

    private static boolean isPlain(byte value) {
        return value >= ' ' && value <= '~' && value != '\\' && value != '\'' && value != '"';
    }

    private static int hexDigit(long address) {
        byte digit = Raw.getByte(address);
        return HexFormat.isHexDigit(digit) ? HexFormat.fromHexDigit(digit) : -1;
    }
}

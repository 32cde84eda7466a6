package dev.gatun.function.text;

import dev.gatun.column.Output;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Raw;
import dev.gatun.text.Ascii;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** Bytes and integers as digits. {@code bits} is what one digit holds: 4 for hexadecimal, and 1 for binary. */
public final class Digits {
    private static final byte[] UPPER = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ".getBytes(StandardCharsets.US_ASCII);
    private static final String[] BINARY_UNITS = {" KiB", " MiB", " GiB", " TiB", " PiB"};
    private static final String[] DECIMAL_UNITS = {" kB", " MB", " GB", " TB", " PB"};

    private Digits() {}

    public static void ofBytes(int bits, long bytes, int length, Output out) {
        long start = out.reserve((long) length * (Byte.SIZE / bits));
        long to = start;
        int at = 0;
        for (; bits == 4 && at <= length - Integer.BYTES; at += Integer.BYTES) {
            to = putHex(to, Integer.reverseBytes(Raw.getInt(bytes + at)), 'A');
        }
        for (; at < length; at++) {
            int value = Raw.getByte(bytes + at);
            for (int shift = Byte.SIZE - bits; shift >= 0; shift -= bits) {
                Raw.putByte(to++, UPPER[(value >> shift) & ((1 << bits) - 1)]);
            }
        }
        Ascii.commit(start, to, out);
    }

    /** Writes eight hexadecimal digits at once, and gives the address after them. */
    static long putHex(long to, int value, char ten) {
        long spread = Integer.toUnsignedLong(value);
        spread = (spread | (spread << 16)) & 0x0000_FFFF_0000_FFFFL;
        spread = (spread | (spread << 8)) & 0x00FF_00FF_00FF_00FFL;
        spread = (spread | (spread << 4)) & Utf8.repeated(0x0F);
        long letters = ((spread + Utf8.repeated(6)) >>> 4) & Utf8.repeated(1);
        Raw.putLong(to, Long.reverseBytes(spread + Utf8.repeated('0') + letters * (ten - '0' - 10)));
        return to + Long.BYTES;
    }

    /** In two's complement, like the next. */
    public static void ofLong(int bits, long value, Output out) {
        ofWide(bits, 0, value, out);
    }

    public static void ofWide(int bits, long high, long low, Output out) {
        int used = high != 0 ? 128 - Long.numberOfLeadingZeros(high) : 64 - Long.numberOfLeadingZeros(low | 1);
        int count = Math.ceilDiv(used, bits);
        long to = out.reserve(count);
        for (int shift = (count - 1) * bits; shift >= 0; shift -= bits) {
            Raw.putByte(to++, UPPER[(int) ((shift < Long.SIZE ? low : high) >>> shift) & ((1 << bits) - 1)]);
        }
        out.commit(count);
    }

    public static void inBase(long value, int base, int fewest, Output out) {
        if (value < 0 || base < 2 || base > UPPER.length || fewest < 0 || fewest > Long.SIZE) {
            throw new GatunException(
                    ErrorCode.INVALID_ARGUMENT,
                    "to_base(%d, %d, %d): it takes a number from 0, a base from 2 to 36 and a length up to 64"
                            .formatted(value, base, fewest));
        }
        long start = out.reserve(Long.SIZE);
        long end = start + Long.SIZE;
        long at = end;
        for (long rest = value; rest != 0 || end - at < Math.max(fewest, 1); rest /= base) {
            Raw.putByte(--at, UPPER[(int) (rest % base)]);
        }
        for (long to = start; to < start + (end - at); to++) {
            Raw.putByte(to, Raw.getByte(at + (to - start)));
        }
        out.commit((int) (end - at));
    }

    /** Digits that do not fill a byte are the first one's. */
    public static void toBytes(int bits, long text, int length, Output out) {
        int perByte = Byte.SIZE / bits;
        long start = out.reserve(Math.ceilDiv(length, perByte));
        long to = start;
        for (int at = 0, value = 0; at < length; at++) {
            int digit = valueOf(Raw.getByte(text + at));
            if (digit >>> bits != 0) {
                throw new GatunException(
                        ErrorCode.INVALID_ARGUMENT,
                        Utf8.shown(text, length) + " is not " + (bits == 1 ? "binary" : "hexadecimal"));
            }
            value = (value << bits) | digit;
            if (((length - 1 - at) & (perByte - 1)) == 0) {
                Raw.putByte(to++, (byte) value);
            }
        }
        Ascii.commit(start, to, out);
    }

    /** Of a hexadecimal digit; otherwise -1. */
    static int valueOf(byte digit) {
        return HexFormat.isHexDigit(digit) ? HexFormat.fromHexDigit(digit) : -1;
    }

    /** {@code step} is 1000 or 1024. */
    public static void size(int step, long bytes, Output out) {
        long start = out.reserve(Ascii.LONGEST_VALUE);
        String[] units = step == 1000 ? DECIMAL_UNITS : BINARY_UNITS;
        long whole = bytes;
        long rest = 0;
        int unit = -1;
        for (; (whole >= step || whole <= -step) && unit < units.length - 1; unit++) {
            rest = whole % step;
            whole /= step;
        }
        long to = Ascii.signed(start, whole);
        to = unit < 0
                ? Ascii.put(to, Math.abs(bytes) == 1 ? " byte" : " bytes")
                : Ascii.put(Ascii.digits(Ascii.put(to, '.'), rest * 10 / step, 1), units[unit]);
        Ascii.commit(start, to, out);
    }
}

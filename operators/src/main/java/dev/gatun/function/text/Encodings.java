package dev.gatun.function.text;

import dev.gatun.column.Output;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Memory;
import dev.gatun.memory.Raw;
import dev.gatun.text.Ascii;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;

/** Base64, the escapes of URLs, and UTF-8 itself. The JDK's coders would need each value copied to the heap. */
public final class Encodings {
    private static final byte[] BASE64 =
            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".getBytes(StandardCharsets.US_ASCII);
    private static final int[] BASE64_VALUES = new int[256];
    /** How each byte is written in a URL, under a top byte that has the length. */
    private static final int[] IN_URL = new int[256];

    static {
        Arrays.fill(BASE64_VALUES, -1);
        for (int value = 0; value < BASE64.length; value++) {
            BASE64_VALUES[BASE64[value]] = value;
        }
        HexFormat hex = HexFormat.of().withUpperCase();
        for (int value = 0; value < IN_URL.length; value++) {
            boolean plain = value < 0x80 && (Character.isLetterOrDigit(value) || "-._~".indexOf(value) >= 0);
            IN_URL[value] = plain
                    ? value | (1 << 24)
                    : '%' | (hex.toHighHexDigit(value) << 8) | (hex.toLowHexDigit(value) << 16) | (3 << 24);
        }
    }

    /** What {@code decode} does with a byte that is not part of a character. */
    public enum OnInvalid {
        STRICT,
        REPLACE,
        IGNORE
    }

    private Encodings() {}

    public static void toBase64(long bytes, int length, Output out) {
        long start = out.reserve(4L * Math.ceilDiv(length, 3));
        long to = start;
        for (int at = 0; at < length; at += 3, to += 4) {
            int word = length - at > 3 ? Raw.getInt(bytes + at) : (int) Memory.readShort(bytes + at, length - at);
            int bits = Integer.reverseBytes(word);
            Raw.putInt(
                    to,
                    BASE64[bits >>> 26]
                            | (BASE64[(bits >> 20) & 63] << 8)
                            | (BASE64[(bits >> 14) & 63] << 16)
                            | (BASE64[(bits >> 8) & 63] << 24));
        }
        for (int missing = Math.floorMod(-length, 3); missing > 0; missing--) {
            Ascii.put(to - missing, '=');
        }
        Ascii.commit(start, to, out);
    }

    public static void fromBase64(long text, int length, Output out) {
        int padding =
                length < 4 || Raw.getByte(text + length - 1) != '=' ? 0 : Raw.getByte(text + length - 2) == '=' ? 2 : 1;
        long to = out.reserve(length);
        int all = -(length % 4);
        for (int at = 0; at <= length - 4; at += 4, to += 3) {
            int word = Raw.getInt(text + at);
            int unused = at == length - 4 ? padding : 0;
            int bits = (BASE64_VALUES[word & 0xFF] << 18)
                    | (BASE64_VALUES[(word >> 8) & 0xFF] << 12)
                    | (unused == 2 ? 0 : BASE64_VALUES[(word >> 16) & 0xFF] << 6)
                    | (unused > 0 ? 0 : BASE64_VALUES[word >>> 24]);
            Raw.putInt(to, Integer.reverseBytes(bits << 8));
            all |= bits;
        }
        if (all < 0) {
            throw new GatunException(ErrorCode.CONVERSION, Utf8.shown(text, length) + " is not base64");
        }
        out.commit(length / 4 * 3 - padding);
    }

    public static void toUrl(long text, int length, Output out) {
        long start = out.reserve(3L * length);
        long to = start;
        for (int at = 0; at < length; at++) {
            int written = IN_URL[Raw.getByte(text + at) & 0xFF];
            Raw.putInt(to, written);
            to += written >>> 24;
        }
        Ascii.commit(start, to, out);
    }

    /** A {@code %} without two hexadecimal digits stands for itself. */
    public static void fromUrl(long text, int length, Output out) {
        long start = out.reserve(length);
        long to = start;
        for (int at = 0; at < length; at++) {
            int next = Raw.getByte(text + at);
            int escaped = next != '%' || length - at < 3
                    ? -1
                    : (Digits.valueOf(Raw.getByte(text + at + 1)) << 4) | Digits.valueOf(Raw.getByte(text + at + 2));
            Raw.putByte(to++, (byte) (escaped < 0 ? next : escaped));
            at += escaped < 0 ? 0 : 2;
        }
        if (endOfValid(start, to) != to) {
            throw new GatunException(
                    ErrorCode.INVALID_ARGUMENT,
                    "url_decode: " + Utf8.shown(text, length) + " does not stand for UTF-8");
        }
        Ascii.commit(start, to, out);
    }

    public static void decode(OnInvalid onInvalid, long bytes, int length, Output out) {
        long end = bytes + length;
        if (endOfValid(bytes, end) == end) {
            out.slice(bytes, length);
            return;
        }
        if (onInvalid == OnInvalid.STRICT) {
            throw new GatunException(
                    ErrorCode.CONVERSION,
                    "decode: the BLOB is not UTF-8; pass 'replace' or 'ignore' to read it anyway");
        }
        long start = out.reserve(length);
        long to = start;
        for (long at = bytes; at < end; ) {
            long valid = endOfValid(at, end);
            to = Utf8.copyPadded(at, to, (int) (valid - at));
            to = valid < end && onInvalid == OnInvalid.REPLACE ? Ascii.put(to, '?') : to;
            at = valid + 1;
        }
        Ascii.commit(start, to, out);
    }

    /** The address of the first byte that starts no character, or {@code end}. */
    private static long endOfValid(long start, long end) {
        long at = start;
        while (at < end) {
            int first = Raw.getByte(at);
            if (first >= 0) {
                at += end - at >= Long.BYTES && Utf8.isAscii(Raw.getLong(at)) ? Long.BYTES : 1;
                continue;
            }
            int size = Integer.numberOfLeadingZeros(~first << 24);
            if (size < 2 || size > 4 || Utf8.next(at, Math.min(end, at + size)) != at + size) {
                break;
            }
            int character = Utf8.decode(at, at + size);
            if (Utf8.size(character) != size || !Utf8.isCharacter(character)) {
                break;
            }
            at += size;
        }
        return at;
    }
}

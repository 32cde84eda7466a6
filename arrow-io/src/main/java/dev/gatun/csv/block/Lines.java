package dev.gatun.csv.block;

import dev.gatun.arrow.array.Utf8Check;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.kernel.Kernels;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;

/** Line ends: LF, CRLF, and a CR on its own. */
public final class Lines {
    /** The most bytes in one row that are sure to be read. */
    public static final int LONGEST_ROW = 32 << 20;

    private Lines() {}

    public static boolean isBreak(int character) {
        return character == '\n' || character == '\r';
    }

    /** The offset after the first line end from {@code from} on, or -1. */
    public static int next(Buffer text, int from) {
        int start = from;
        while (start + Long.BYTES <= text.size() && !mayHaveBreak(Raw.getLong(text.address() + start))) {
            start += Long.BYTES;
        }
        for (int at = start; at < text.size(); at++) {
            if (endsAt(text, at)) {
                return at + 1;
            }
        }
        return -1;
    }

    public static int count(Buffer text, int from, int to) {
        int count = 0;
        for (int at = from; at < to; at++) {
            count += endsAt(text, at) ? 1 : 0;
        }
        return count;
    }

    /** {@code text} with the start of its first row in front. */
    public static Buffer join(byte[] unfinished, Buffer text, Scratch holder) {
        if (unfinished.length == 0) {
            return text;
        }
        Buffer joined = holder.hold(holder.pool().allocate(unfinished.length + text.size()));
        Raw.putBytes(joined.address(), unfinished);
        Raw.copy(text.address(), joined.address() + unfinished.length, text.size());
        return joined;
    }

    public static boolean isUtf8(Buffer text) {
        return Kernels.isAscii(text.address(), text.size()) || Utf8Check.isValid(text.address(), (int) text.size());
    }

    /** For text that is not UTF-8. */
    public static GatunException badEncoding(Buffer text, long firstLine) {
        ByteBuffer bytes = text.segment().asByteBuffer();
        StandardCharsets.UTF_8.newDecoder().decode(bytes, CharBuffer.allocate(bytes.remaining()), true);
        int bad = Byte.toUnsignedInt(bytes.get(bytes.position()));
        return error(
                firstLine + count(text, 0, bytes.position()),
                "the byte 0x%02X is not valid UTF-8. Name the file's encoding, as in encoding => '%s'"
                        .formatted(bad, bad >= 0xFE && bytes.position() == 0 ? "utf-16" : "windows-1252"));
    }

    public static GatunException error(long line, String cause) {
        return new GatunException(ErrorCode.INVALID_DATA, "line " + line + ": " + cause);
    }

    public static GatunException tooLong(long line) {
        return new GatunException(
                ErrorCode.LIMIT_EXCEEDED,
                "line %d: the row is past the limit of %d MB, or a quote in it is never closed"
                        .formatted(line, LONGEST_ROW >> 20));
    }

    public static GatunException unclosed(long line) {
        return error(line, "a quote is opened and not closed. If quotes are plain text here, set quote => ''");
    }

    /** Whether one of the bytes is a carriage return or less. */
    private static boolean mayHaveBreak(long word) {
        return ((word - 0x0E0E_0E0E_0E0E_0E0EL) & ~word & 0x8080_8080_8080_8080L) != 0;
    }

    private static boolean endsAt(Buffer text, int at) {
        byte character = Raw.getByte(text.address() + at);
        return character == '\n'
                || (character == '\r' && (at + 1 == text.size() || Raw.getByte(text.address() + at + 1) != '\n'));
    }
}

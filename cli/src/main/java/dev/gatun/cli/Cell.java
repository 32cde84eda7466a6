package dev.gatun.cli;

import static java.util.Objects.requireNonNull;

import dev.gatun.RowCursor;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** The UTF-8 bytes of one value, in an array that is used again for the next. */
final class Cell {
    private byte[] bytes = new byte[256];
    private int length;

    void read(RowCursor row, int column) {
        length = row.getByteLength(column);
        if (length > bytes.length) {
            bytes = new byte[Math.max(length, 2 * bytes.length)];
        }
        row.copyBytes(column, bytes, 0);
    }

    void set(String text) {
        bytes = text.getBytes(StandardCharsets.UTF_8);
        length = bytes.length;
    }

    int length() {
        return length;
    }

    byte last() {
        return bytes[length - 1];
    }

    boolean needs(Escapes escapes) {
        return escapes.find(bytes, 0, length) < length;
    }

    void write(Stdout out) throws IOException {
        out.write(bytes, 0, length);
    }

    /** The text of a decimal that is all fraction, such as a DECIMAL(2,2), starts at its point. */
    void writeWithLeadingZero(Stdout out) throws IOException {
        int sign = bytes[0] == '-' ? 1 : 0;
        if (bytes[sign] == '.') {
            out.write(bytes, 0, sign);
            out.write('0');
            out.write(bytes, sign, length - sign);
        } else {
            write(out);
        }
    }

    /** Writes the value in double quotes, with the bytes that have an escape replaced. */
    void writeQuoted(Escapes escapes, Stdout out) throws IOException {
        out.write('"');
        for (int start = 0; start < length; ) {
            int end = escapes.find(bytes, start, length);
            out.write(bytes, start, end - start);
            if (end < length) {
                out.write(escapes.replacement(bytes[end]));
            }
            start = end + 1;
        }
        out.write('"');
    }

    /** What a format writes in place of some ASCII characters. */
    static final class Escapes {
        private final byte[] @Nullable [] replacements = new byte[256][];

        Escapes add(char character, String replacement) {
            replacements[character] = replacement.getBytes(StandardCharsets.UTF_8);
            return this;
        }

        private int find(byte[] text, int start, int end) {
            int at = start;
            while (at < end && replacements[text[at] & 0xFF] == null) {
                at++;
            }
            return at;
        }

        private byte[] replacement(byte character) {
            return requireNonNull(replacements[character]);
        }
    }
}

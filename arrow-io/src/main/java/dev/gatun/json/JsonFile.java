package dev.gatun.json;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.file.RangeReader;
import dev.gatun.file.TextCodec;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** An open file's text, and its errors by line. */
record JsonFile(RangeReader reader, Framing framing) {
    /** @param isArray whether the rows are the elements of one array */
    record Framing(TextCodec codec, boolean isArray, int mostRowBytes) {}

    InputStream text() throws IOException {
        return framing.codec().decompress(reader.stream());
    }

    /** An error at a byte of the text. */
    GatunException error(ErrorCode code, long offset, String message) {
        return error(code, offset, offset, message);
    }

    /** Lines are counted only now, so that no part of a scan waits for the parts before it. */
    GatunException error(ErrorCode code, long rowOffset, long offset, String message) {
        long line = 1;
        long rowLine = 1;
        try (InputStream in = text()) {
            byte[] buffer = new byte[64 << 10];
            byte last = 0;
            long at = 0;
            for (int count = 1; count > 0; ) {
                count = in.readNBytes(buffer, 0, (int) Math.min(buffer.length, offset - at));
                for (int index = 0; index < count; index++) {
                    line += buffer[index] == '\r' || (buffer[index] == '\n' && last != '\r') ? 1 : 0;
                    last = buffer[index];
                    rowLine = at++ < rowOffset ? line : rowLine;
                }
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        String row = rowLine == line ? "" : ", in the row that starts on line " + rowLine;
        return new GatunException(code, "line " + line + row + ": " + message);
    }
}

package dev.gatun.json;

import dev.gatun.error.ErrorCode;
import dev.gatun.file.TextCodec;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Cuts a file's text into blocks that can be parsed apart. */
final class Blocks implements AutoCloseable {
    /** Under half of G1's smallest region, past which an array is costly to allocate. */
    static final int USUAL_BYTES = 500_000;

    private final JsonFile file;
    private final InputStream in;
    private final int blockBytes;
    private final int mostBytes;
    private final Brackets array = new Brackets(true);

    /** What has been read past the last block. */
    private byte[] rest = new byte[0];

    private long offset;
    private boolean ended;

    Blocks(JsonFile file, int blockBytes) throws IOException {
        this.file = file;
        this.in = file.text();
        boolean isPlain = file.framing().codec() == TextCodec.NONE;
        this.blockBytes = (int) Math.min(blockBytes, isPlain ? file.reader().size() + 1 : blockBytes);
        // With room for the marks on either side of a row.
        this.mostBytes = file.framing().mostRowBytes() + 4;
    }

    @Nullable
    Block next() throws IOException {
        while (!ended) {
            byte[] bytes = Arrays.copyOf(rest, (int) Math.min(mostBytes, Math.max(blockBytes, 2L * rest.length)));
            int filled = rest.length + in.readNBytes(bytes, rest.length, bytes.length - rest.length);
            ended = filled < bytes.length;
            if (offset == 0) {
                Block.blankByteOrderMark(bytes);
            }
            int cut = file.framing().isArray() ? cutArray(bytes, filled) : cutRows(bytes, filled);
            rest = cut == 0 ? bytes : Arrays.copyOfRange(bytes, cut, filled);
            if (cut > 0) {
                offset += cut;
                return new Block(bytes, cut, offset - cut);
            }
            if (filled == mostBytes) {
                throw file.error(
                        ErrorCode.LIMIT_EXCEEDED,
                        offset,
                        "a row is not closed within %d bytes. If it is that large, raise the option %s"
                                .formatted(file.framing().mostRowBytes(), JsonReader.SIZE_OPTION));
            }
        }
        return null;
    }

    /** Whether the last block has been given. */
    boolean hasEnded() {
        return ended;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    private int cutRows(byte[] bytes, int filled) {
        int cut = ended ? filled : Block.lastRowStart(bytes, filled);
        return cut > 0 ? cut : new Brackets(false).scan(bytes, 0, filled);
    }

    private int cutArray(byte[] bytes, int filled) {
        int cut = array.scan(bytes, rest.length, filled);
        if (array.stray() >= 0) {
            throw file.error(
                    ErrorCode.INVALID_DATA,
                    offset + array.stray(),
                    "there is text outside the array of rows. If the file is not one array, set array = false");
        }
        if (ended && array.isOpen() && !array.isMalformed()) {
            throw file.error(
                    ErrorCode.INVALID_DATA, offset + filled, "the file is truncated: its array of rows is not closed");
        }
        return ended ? filled : cut;
    }
}

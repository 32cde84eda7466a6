package dev.gatun.parquet.page;

import dev.gatun.arrow.array.Corrupt;
import dev.gatun.column.Column;
import dev.gatun.column.Selection;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.parquet.LeafType;

/** The BYTE_STREAM_SPLIT encoding: the first bytes of all values, then their second bytes, and so on. */
final class SplitStreams implements PageValues {
    private final LeafType type;
    private final long first;
    private final long total;
    private long next;

    SplitStreams(LeafType type, Buffer bytes) {
        if (bytes.size() % type.width() != 0) {
            throw Corrupt.data("a page of " + bytes.size() + " bytes is not " + type.width() + " equal streams");
        }
        this.type = type;
        this.first = bytes.address();
        this.total = bytes.size() / type.width();
    }

    @Override
    public Column read(Selection wanted, Scratch scratch) {
        int count = wanted.size();
        int width = type.width();
        long from = first + next;
        skip(count, scratch);
        Buffer values = scratch.allocate((long) count * width);
        int stream = 0;
        for (; stream + 4 <= width; stream += 4) {
            joinFour(from + stream * total, total, count, values.address() + stream, width);
        }
        for (; stream < width; stream++) {
            for (int i = 0; i < count; i++) {
                Raw.putByte(values.address() + (long) width * i + stream, Raw.getByte(from + stream * total + i));
            }
        }
        return Conversions.ofFixed(type, values, wanted, scratch);
    }

    @Override
    public void skip(int count, Scratch scratch) {
        next += count;
        if (next > total) {
            throw PageInput.endsEarly();
        }
    }

    private static void joinFour(long from, long apart, int count, long to, long width) {
        for (int i = 0; i < count; i++) {
            int low = (Raw.getByte(from + i) & 0xFF) | (Raw.getByte(from + apart + i) & 0xFF) << 8;
            int high = (Raw.getByte(from + 2 * apart + i) & 0xFF) | Raw.getByte(from + 3 * apart + i) << 8;
            Raw.putInt(to + width * i, low | high << 16);
        }
    }
}

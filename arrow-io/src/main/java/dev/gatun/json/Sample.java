package dev.gatun.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.gatun.file.Deadline;
import dev.gatun.file.RangeReader;
import dev.gatun.file.TextCodec;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Reads a file's first rows, and about as much again from places that are spread up to its end. */
final class Sample {
    private static final int STRETCHES = 16;
    private static final int PEEKED_BYTES = 64 << 10;
    private static final int LARGEST_STRETCH = 1 << 20;

    /** Where a sample of wide rows stops, unless all rows are asked for. */
    private static final long HEAD_BYTES_PER_ROW = 2 << 10;

    private static final long LEAST_HEAD_BYTES = 16 << 20;
    private static final int ROWS_FOR_AN_ESTIMATE = 256;
    private static final int USUAL_COMPRESSION = 8;

    private Sample() {}

    /** Whether the text starts with an array, and no other value is seen to follow it. */
    static boolean isOneArray(RangeReader reader, TextCodec codec) throws IOException {
        byte[] start;
        try (InputStream in = codec.decompress(reader.stream())) {
            start = in.readNBytes(PEEKED_BYTES);
        }
        Block.blankByteOrderMark(start);
        boolean isArray = false;
        try (JsonParser parser = RowParser.JACKSON.createParser(start)) {
            isArray = parser.nextToken() == JsonToken.START_ARRAY;
            return isArray && parser.skipChildren().nextToken() == null;
        } catch (JsonProcessingException _) {
            // The array is longer than what was read, or else the scan will report the fault.
            return isArray;
        }
    }

    static long estimateRows(JsonFile file) throws IOException {
        return take(file, ROWS_FOR_AN_ESTIMATE, RowParser.SKIP);
    }

    /** Visits the sample's rows, and estimates how many the file has. */
    static long take(JsonFile file, long wanted, RowParser.Visitor visitor) throws IOException {
        boolean isPlain = file.framing().codec() == TextCodec.NONE;
        long size = file.reader().size();
        long rows = 0;
        long read = 0;
        try (Blocks blocks = new Blocks(file, PEEKED_BYTES)) {
            for (Block block = blocks.next(); block != null; block = blocks.next()) {
                rows += visit(file, block, visitor);
                read = block.offset() + block.length();
                boolean enough = rows >= wanted || (read > LEAST_HEAD_BYTES && read / HEAD_BYTES_PER_ROW > wanted);
                if (enough && !blocks.hasEnded() && (!isPlain || size > 2 * read)) {
                    if (isPlain && !file.framing().isArray()) {
                        visitStretches(file, read, visitor);
                    }
                    double whole = isPlain ? size : Math.max(read, USUAL_COMPRESSION * size);
                    return (long) (rows * whole / read);
                }
                Deadline.check();
            }
        }
        return rows;
    }

    private static void visitStretches(JsonFile file, long head, RowParser.Visitor visitor) throws IOException {
        long size = file.reader().size();
        int length = (int) Math.min(head / STRETCHES, LARGEST_STRETCH);
        for (int stretch = 1; stretch <= STRETCHES; stretch++) {
            long offset = head + (size - head) * stretch / STRETCHES - length;
            byte[] bytes = file.reader().readBytes(offset, length);
            int end = stretch == STRETCHES ? length : Block.lastRowStart(bytes, length);
            int start = 0;
            while (start < end && !Block.startsRow(bytes, start)) {
                start++;
            }
            visit(file, new Block(Arrays.copyOfRange(bytes, start, end), end - start, offset + start), visitor);
        }
    }

    static int visit(JsonFile file, Block block, RowParser.Visitor visitor) throws IOException {
        try (RowParser parser = new RowParser(file, block)) {
            return parser.read(Integer.MAX_VALUE, visitor);
        }
    }
}

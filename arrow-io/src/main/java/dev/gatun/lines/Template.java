package dev.gatun.lines;

import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.PrimitiveType;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/** Fixed pieces of text with a cell between each two, such as a line of CSV or a JSON object. Thread-safe. */
public final class Template {
    /** @param text the rows of {@code cells}, end to end */
    public record Filled(FlatColumn cells, Buffer text) {}

    /** The pieces end to end, with a word of padding. */
    private final byte[] fixed;

    private final int[] starts;

    /** @param pieces one more than there are cells */
    public Template(List<String> pieces) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        starts = new int[pieces.size() + 1];
        for (int piece = 0; piece < pieces.size(); piece++) {
            all.writeBytes(pieces.get(piece).getBytes(StandardCharsets.UTF_8));
            starts[piece + 1] = all.size();
        }
        fixed = Arrays.copyOf(all.toByteArray(), all.size() + Long.BYTES);
    }

    /** @param encoders one for each of the columns, which leaves no cell null */
    public Filled fill(List<Cells> encoders, IntFunction<Column> columns, Selection rows, Scratch scratch) {
        long[] views = new long[starts.length - 2];
        long size = (long) starts[starts.length - 1] * rows.count();
        for (int column = 0; column < views.length; column++) {
            FlatColumn cells = encoders.get(column).encode(columns.apply(column), rows, scratch);
            views[column] = cells.address();
            size += totalLength(cells, rows);
        }
        long pieces = scratch.allocate(fixed.length).address();
        Raw.putBytes(pieces, fixed);
        Buffer text = scratch.allocate(size);
        FlatColumn result = FlatColumn.allocate(PrimitiveType.VARCHAR, rows.size(), scratch);
        long numbers = rows.rows();
        long at = text.address();
        for (int index = 0; index < rows.count(); index++) {
            int row = Selection.row(numbers, index);
            long end = fillRow(views, row, pieces, at);
            setCell(result, row, at, end);
            at = end;
        }
        return new Filled(result.withStrings(text), text);
    }

    /** The bytes of the selected cells, none of which is null. */
    public static long totalLength(FlatColumn cells, Selection rows) {
        long views = cells.address();
        long numbers = rows.rows();
        long total = 0;
        for (int index = 0; index < rows.count(); index++) {
            total += Views.length(views + (long) Views.BYTES * Selection.row(numbers, index));
        }
        return total;
    }

    /** Copies a cell to a padded buffer, and gives the address after it. A few bytes past that are overwritten. */
    public static long put(long at, long view) {
        int length = Views.length(view);
        if (length <= Views.MAX_INLINE) {
            Raw.putLong(at, Raw.getLong(view + 4));
            Raw.putInt(at + 8, Raw.getInt(view + 12));
        } else {
            Raw.copy(Raw.getLong(view + 8), at, length);
        }
        return at + length;
    }

    /** Makes a row show the text from {@code start} up to {@code end} of a padded buffer. */
    public static void setCell(FlatColumn cells, int row, long start, long end) {
        if (end - start > Integer.MAX_VALUE) {
            throw new GatunException(ErrorCode.LIMIT_EXCEEDED, "the text of one row is past the 2 GB limit");
        }
        Views.writePadded(cells.address(row), start, (int) (end - start));
    }

    private long fillRow(long[] views, int row, long pieces, long start) {
        long at = putPiece(start, pieces, 0);
        for (int column = 0; column < views.length; column++) {
            at = putPiece(put(at, views[column] + (long) Views.BYTES * row), pieces, column + 1);
        }
        return at;
    }

    private long putPiece(long at, long pieces, int piece) {
        int length = starts[piece + 1] - starts[piece];
        if (length <= Long.BYTES) {
            Raw.putLong(at, Raw.getLong(pieces + starts[piece]));
        } else {
            Raw.copy(pieces + starts[piece], at, length);
        }
        return at + length;
    }
}

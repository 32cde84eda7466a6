package dev.gatun.arrow.array;

import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.kernel.Kernels;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.type.Type;
import java.util.List;

/**
 * Decodes 128-bit decimals of up to 18 digits from a mapped file. They have to be copied anyway, so they are narrowed
 * on the way, to ints if they fit, through a buffer that stays in the cache.
 */
final class MappedDecimals {
    private static final int WIDTH = Layout.I128.width();
    private static final int PIECE_ROWS = 2048;

    private MappedDecimals() {}

    static FlatColumn decode(Range range) {
        Type type = range.array().encoding().type();
        int size = range.size();
        for (Layout layout : List.of(Layout.I32, Layout.I64)) {
            Buffer data = range.scratch().allocate(layout.bytes(size));
            boolean fits = range.hasFewRows(WIDTH)
                    ? narrowRows(range, layout.width(), data.address())
                    : narrowAll(range, layout.width(), data.address());
            if (fits) {
                return new FlatColumn(type, layout, size, data, range.validity());
            }
        }
        // What does not fit may be in a row that does not count, which whoever uses the column decides.
        return new FlatColumn(type, Layout.I128, size, range.values(WIDTH), range.validity());
    }

    /** Returns whether every value fits {@code width} bytes. */
    private static boolean narrowAll(Range range, int width, long to) {
        int size = range.size();
        long from = address(range);
        long piece = range.scratch().allocate((long) WIDTH * PIECE_ROWS).address();
        for (long start = 0; start < size; start += PIECE_ROWS) {
            int count = (int) Math.min(PIECE_ROWS, size - start);
            ArrowArray.stream(from + WIDTH * start, piece, (long) WIDTH * count);
            if (!Kernels.narrowInt128(piece, count, width, to + width * start)) {
                return false;
            }
        }
        return true;
    }

    private static boolean narrowRows(Range range, int width, long to) {
        long rows = range.selection().rows();
        int count = range.selection().count();
        long values = range.scratch().allocate((long) WIDTH * count).address();
        gatherHalves(address(range), rows, count, values);
        gatherHalves(address(range) + Long.BYTES, rows, count, values + Long.BYTES);
        long narrow = range.scratch().allocate((long) width * count).address();
        if (!Kernels.narrowInt128(values, count, width, narrow)) {
            return false;
        }
        for (int i = 0; i < count; i++) {
            long row = Selection.row(rows, i);
            if (width == Integer.BYTES) {
                Raw.putInt(to + 4 * row, Raw.getInt(narrow + 4L * i));
            } else {
                Raw.putLong(to + 8 * row, Raw.getLong(narrow + 8L * i));
            }
        }
        return true;
    }

    /** Plain loads that go straight to stores, as a mapped file needs. */
    private static void gatherHalves(long from, long rows, int count, long to) {
        for (int i = 0; i < count; i++) {
            Raw.putLong(to + 16L * i, Raw.getLong(from + 16L * Selection.row(rows, i)));
        }
    }

    private static long address(Range range) {
        return range.array()
                .values()
                .slice(range.offset() * WIDTH, (long) range.size() * WIDTH)
                .address();
    }
}

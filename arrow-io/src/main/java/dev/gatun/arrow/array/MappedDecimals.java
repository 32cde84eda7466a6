package dev.gatun.arrow.array;

import dev.gatun.memory.Buffer;
import dev.gatun.column.FlatColumn;
import dev.gatun.kernel.Kernels;
import dev.gatun.column.Layout;
import java.util.List;
import dev.gatun.memory.Raw;
import dev.gatun.type.Type;
/**
 * Decodes 128-bit decimals of up to 18 digits from a mapped file. They have to be copied anyway, so they are narrowed
 * on the way, to ints if they fit, through a buffer that stays in the first-level cache.
 */
final class MappedDecimals {
    private static final int WIDTH = Layout.I128.width();
    private static final int PIECE_ROWS = 256;

    private MappedDecimals() {}

    static FlatColumn decode(Range range) {
        Type type = range.array().encoding().type();
        int size = range.size();
        if (!range.hasFewRows(WIDTH)) {
            for (Layout layout : List.of(Layout.I32, Layout.I64)) {
                Buffer data = range.scratch().allocate(layout.bytes(size));
                if (narrow(range, layout.width(), data.address())) {
                    return new FlatColumn(type, layout, size, data, range.validity());
                }
            }
        }
        // What does not fit may be in a row that does not count, which whoever uses the column decides.
        return new FlatColumn(type, Layout.I128, size, range.values(WIDTH), range.validity());
    }

    /** Returns whether every value fits {@code width} bytes. */
    private static boolean narrow(Range range, int width, long to) {
        int size = range.size();
        long from = range.array().values().slice(range.offset() * WIDTH, (long) size * WIDTH).address();
        long piece = range.scratch().allocate((long) WIDTH * PIECE_ROWS).address();
        for (long start = 0; start < size; start += PIECE_ROWS) {
            int count = (int) Math.min(PIECE_ROWS, size - start);
            Raw.copy(from + WIDTH * start, piece, (long) WIDTH * count);
            if (!Kernels.narrowInt128(piece, count, width, to + width * start)) {
                return false;
            }
        }
        return true;
    }
}

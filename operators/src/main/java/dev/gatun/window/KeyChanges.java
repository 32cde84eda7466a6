package dev.gatun.window;

import dev.gatun.column.Bits;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.key.Normal;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Marks a block's first row, each row whose keys differ from those of the row before, and those of {@code also}. */
public record KeyChanges(
        Block block, List<Integer> keys, @Nullable Marks also) implements Marks.Marker {
    @Override
    public Selection mark(int start, int end, Scratch scratch) {
        int count = end - start;
        Buffer bitmap = Bits.filled(count, false, scratch);
        for (int offset = 0; also != null && offset < count; offset += Long.SIZE) {
            Raw.putLong(bitmap.address() + (offset >>> 3), also.word(start + offset));
        }
        if (start == 0) {
            Bits.set(bitmap.address(), 0, true);
        }
        int before = Math.min(start, 1);
        for (int key : keys) {
            FlatColumn values = Block.flat(block.column(key), start - before, end, scratch);
            markChanges(
                    Normal.ofWide(values, Selection.all(values.size(), scratch), scratch), before, bitmap.address());
        }
        return Selection.of(bitmap, count, scratch);
    }

    /** Whether two rows of a column that {@link Normal#ofWide} gave are equal, or both null. */
    public static boolean same(FlatColumn values, int left, int right) {
        boolean isNull = values.isNull(left);
        return isNull == values.isNull(right) && (isNull || equal(values.layout(), values.address(), left, right));
    }

    private static boolean equal(Layout layout, long values, int left, int right) {
        if (layout == Layout.VIEW) {
            return Views.equal(values + 16L * left, values + 16L * right);
        }
        return layout == Layout.I128
                ? Normal.compareInt128(values + 16L * left, values + 16L * right) == 0
                : Normal.read(layout, values, left) == Normal.read(layout, values, right);
    }

    /** Bit 0 stands for row {@code first} of the values. */
    private static void markChanges(FlatColumn values, int first, long bitmap) {
        for (int start = first; start < values.size(); start += Long.SIZE) {
            long at = bitmap + ((start - first) >>> 3);
            int end = Math.min(values.size(), start + Long.SIZE);
            long changes = values.validity() == null
                    ? changes(values.layout(), values.address(), start, end)
                    : changesWithNulls(values, start, end);
            Raw.putLong(at, Raw.getLong(at) | changes);
        }
    }

    private static long changes(Layout layout, long values, int start, int end) {
        long word = 0;
        for (int row = Math.max(start, 1); row < end; row++) {
            word |= (equal(layout, values, row - 1, row) ? 0L : 1L) << (row - start);
        }
        return word;
    }

    private static long changesWithNulls(FlatColumn values, int start, int end) {
        long word = 0;
        for (int row = Math.max(start, 1); row < end; row++) {
            word |= (same(values, row - 1, row) ? 0L : 1L) << (row - start);
        }
        return word;
    }
}

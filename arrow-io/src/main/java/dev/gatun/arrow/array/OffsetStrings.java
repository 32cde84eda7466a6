package dev.gatun.arrow.array;

import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.DictionaryColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.kernel.Kernels;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Heap;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.PrimitiveType;
import java.lang.foreign.MemorySegment;

/** Decodes strings that lie between offsets: all at once where nothing is amiss, or else those that count. */
final class OffsetStrings {
    private static final FlatColumn ASCII_CHARACTERS = asciiCharacters();

    private OffsetStrings() {}

    static Column decode(Range range, int width) {
        Buffer data = range.array().buffers().get(1);
        int size = range.size();
        long offsets = range.offsets(width);
        long first = offset(offsets, 0, width);
        long last = offset(offsets, size, width);
        if (range.selection().isSparse()
                || first < 0
                || first > last
                || last > data.size()
                || last - first > Integer.MAX_VALUE) {
            return viewDefined(range, offsets, width, data);
        }
        Buffer stored = data.slice(first, last - first);
        if (range.isText() && stored.size() == size && rises(offsets, size, width, range.scratch())) {
            Buffer codes = ArrowArray.copy(stored, range.scratch());
            // Flags of one letter are common, and as codes they need neither a view nor a hash.
            if (Kernels.isAscii(codes.address(), size)) {
                return new DictionaryColumn(
                        new FlatColumn(PrimitiveType.INTEGER, Layout.I8, size, codes, range.validity()),
                        ASCII_CHARACTERS);
            }
        }
        Buffer bytes = Range.readable(stored, range.scratch());
        FlatColumn column = range.allocate().withStrings(bytes);
        if (!viewAll(offsets, size, width, first, bytes, column)) {
            return viewDefined(range, offsets, width, data);
        }
        if (range.isText() && !Kernels.isAscii(bytes.address(), bytes.size())) {
            range.checkText(column.address(), range.defined());
        }
        return column;
    }

    private static long offset(long offsets, long index, int width) {
        return width == Integer.BYTES ? Raw.getInt(offsets + 4 * index) : Raw.getLong(offsets + 8 * index);
    }

    /** Whether each offset is greater than the one before it. */
    private static boolean rises(long offsets, int size, int width, Scratch scratch) {
        long rising = scratch.allocate(Bits.bytes(size)).address();
        Kernels.less(width, offsets, offsets + width, size, rising);
        return Bits.count(rising, size) == size;
    }

    /** False unless the offsets rise from {@code first} and stay within {@code data}, which starts there. */
    private static boolean viewAll(long offsets, int size, int width, long first, Buffer data, FlatColumn column) {
        long views = column.address();
        long bytes = data.address() - first;
        long last = first + data.size();
        long lastPadded = last - Views.MAX_INLINE;
        long start = first;
        for (int row = 0; row < size; row++) {
            long end = offset(offsets, row + 1L, width);
            if (end < start || end > last) {
                return false;
            }
            view(views + 16L * row, bytes + start, (int) (end - start), start <= lastPadded);
            start = end;
        }
        return true;
    }

    private static FlatColumn viewDefined(Range range, long offsets, int width, Buffer data) {
        FlatColumn column = range.allocate();
        Heap copies = range.scratch().hold(new Heap(range.scratch().pool()));
        long views = column.address();
        Selection defined = range.defined();
        long rows = defined.rows();

        long limit = data.size();
        for (int i = 0; i < defined.count(); i++) {
            long row = Selection.row(rows, i);
            long start = offset(offsets, row, width);
            long end = offset(offsets, row + 1, width);
            if (start < 0 || end < start || end > limit) {
                throw range.corrupt(
                        row, "offsets " + start + " to " + end + " are not a range of the " + limit + " data bytes");
            }
            if (end - start > Integer.MAX_VALUE) {
                throw new GatunException(ErrorCode.LIMIT_EXCEEDED, "a value is 2 GB long or more");
            }
            int length = (int) (end - start);
            long bytes = range.readable(data.address() + start, length, copies);
            view(views + 16 * row, bytes, length, start <= limit - Views.MAX_INLINE);
        }
        if (range.isText()) {
            range.checkText(views, defined);
        }
        return column.withStrings(range.isMapped() ? copies : data);
    }

    private static void view(long view, long bytes, int length, boolean padded) {
        if (padded) {
            Views.writePadded(view, bytes, length);
        } else {
            Views.write(view, bytes, length);
        }
    }

    private static FlatColumn asciiCharacters() {
        int count = 128;
        long[] views = new long[2 * count];
        for (int character = 0; character < count; character++) {
            views[2 * character] = 1 | ((long) character << 32);
        }
        Buffer data = Buffer.permanent(MemorySegment.ofArray(views));
        return new FlatColumn(PrimitiveType.VARCHAR, Layout.VIEW, count, data, null);
    }
}

package dev.gatun.arrow.array;

import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Heap;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import java.util.List;

/** Decodes Arrow's string views, which name a buffer and an offset where the engine's hold an address. */
final class ViewStrings {
    private ViewStrings() {}

    static FlatColumn decode(Range range) {
        List<Buffer> buffers = range.array().buffers();
        FlatColumn column = range.allocate();
        Selection defined = range.defined();
        long rows = defined.rows();
        long from = range.values(Views.BYTES).address();
        Heap copies = range.scratch().hold(new Heap(range.scratch().pool()));
        long to = column.address();
        boolean text = range.isText();
        for (int i = 0; i < defined.count(); i++) {
            long row = Selection.row(rows, i);
            long source = from + row * Views.BYTES;
            int length = Raw.getInt(source);
            long bytes = length >= 0 && length <= Views.MAX_INLINE
                    ? source + 4
                    : range.readable(locate(range, row, source, length), length, copies);
            // Written afresh, so that the padding is zero and the prefix is the string's.
            Views.writePadded(to + row * Views.BYTES, bytes, length);
            if (text) {
                range.checkText(to, row);
            }
        }
        return column.withStrings(range.isMapped() ? copies : Retained.all(buffers.subList(1, buffers.size())));
    }

    private static long locate(Range range, long row, long view, int length) {
        List<Buffer> buffers = range.array().buffers();
        int index = Raw.getInt(view + 8);
        int start = Raw.getInt(view + 12);
        if (index >= 0 && index < buffers.size() - 1 && (start | length) >= 0) {
            Buffer data = buffers.get(index + 1);
            if ((long) start + length <= data.size()) {
                return data.address() + start;
            }
        }
        throw range.corrupt(
                row, "a view of %d bytes at offset %d of buffer %d is out of range".formatted(length, start, index));
    }
}

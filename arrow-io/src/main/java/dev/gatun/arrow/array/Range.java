package dev.gatun.arrow.array;

import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Heap;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.PrimitiveType;
import org.jspecify.annotations.Nullable;

/**
 * The rows of an array that are being decoded.
 *
 * @param validity the engine's copy for these rows
 */
record Range(
        ArrowArray array,
        long offset,
        Selection selection,
        @Nullable Buffer validity,
        Scratch scratch) {

    /** About how many bytes can be streamed from memory in the time that it takes to fetch one row by itself. */
    private static final int BYTES_PER_MISS = 160;

    int size() {
        return selection.size();
    }

    boolean isText() {
        return array.encoding().type() == PrimitiveType.VARCHAR;
    }

    /** The rows' entries, of {@code width} bytes each. Only those of selected rows are defined. */
    Buffer values(int width) {
        Buffer entries = array.values().slice(offset * width, (long) size() * width);
        if (!hasFewRows(width) || !isMapped()) {
            return readable(entries, scratch);
        }
        Buffer copy = scratch.allocate(entries.size());
        Flatten.copyRows(width, entries.address(), false, selection, copy.address());
        return copy;
    }

    /** Whether fetching the selected entries one by one beats streaming them all. */
    boolean hasFewRows(int width) {
        return (width == 8 || width == 16) && (long) BYTES_PER_MISS * selection.count() < (long) size() * width;
    }

    /** The address of the rows' offsets, and of one more that ends the last. */
    long offsets(int width) {
        return readable(array.values().slice(offset * width, (size() + 1L) * width), scratch)
                .address();
    }

    boolean isMapped() {
        return array.values().origin() == Buffer.Origin.MAPPED;
    }

    /** Where a string of the array can be read: in place, or if it is mapped, in {@code copies}. */
    long readable(long bytes, int length, Heap copies) {
        if (!isMapped()) {
            return bytes;
        }
        long copy = copies.allocate(length);
        Raw.copy(bytes, copy, length);
        return copy;
    }

    /** The buffer itself, unless it is {@linkplain Buffer.Origin#MAPPED mapped}: then a copy. */
    static Buffer readable(Buffer buffer, Scratch scratch) {
        return buffer.origin() == Buffer.Origin.MAPPED ? ArrowArray.copy(buffer, scratch) : buffer;
    }

    /** The rows that are selected and not null. */
    Selection defined() {
        return selection.and(validity, scratch);
    }

    /** The column to fill, in lane form. */
    FlatColumn allocate() {
        return FlatColumn.allocate(array.encoding().type(), size(), scratch).withValidity(validity);
    }

    /** Fails unless each of the {@code defined} views shows UTF-8. */
    void checkText(long views, Selection defined) {
        long rows = defined.rows();
        for (int i = 0; i < defined.count(); i++) {
            checkText(views, Selection.row(rows, i));
        }
    }

    void checkText(long views, long row) {
        if (!Utf8Check.isValidView(views + row * Views.BYTES)) {
            throw corrupt(row, "the text is not valid UTF-8");
        }
    }

    GatunException corrupt(long row, String cause) {
        return Corrupt.data(cause + ", at index " + (offset + row) + " of its batch");
    }
}

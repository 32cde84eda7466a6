package dev.gatun.arrow.array;

import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Buffer;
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

    static long readSigned(long address, int width) {
        return switch (width) {
            case 1 -> Raw.getByte(address);
            case 2 -> Raw.getShort(address);
            case 4 -> Raw.getInt(address);
            default -> Raw.getLong(address);
        };
    }

    int size() {
        return selection.size();
    }

    boolean isText() {
        return array.encoding().type() == PrimitiveType.VARCHAR;
    }

    /** The address of the first row's entry, among entries of {@code width} bytes. */
    long values(int width) {
        return array.values().address() + offset * width;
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

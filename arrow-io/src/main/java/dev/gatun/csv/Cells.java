package dev.gatun.csv;

import dev.gatun.column.Bits;
import dev.gatun.column.Selection;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import org.jspecify.annotations.Nullable;

/** The values of one column in some rows, cut out of their fields: those that are not null, in order. */
final class Cells {
    /** An address, a length and a row. */
    private static final int ENTRY_BYTES = 16;

    private final long entries;
    private final int size;
    private final Scratch scratch;
    private int count;
    private @Nullable Buffer validity;

    Cells(Selection selection, Scratch scratch) {
        this.entries = scratch.allocate((long) ENTRY_BYTES * selection.count()).address();
        this.size = selection.size();
        this.scratch = scratch;
    }

    int count() {
        return count;
    }

    long text(int index) {
        return Raw.getLong(entries + (long) ENTRY_BYTES * index);
    }

    int length(int index) {
        return Raw.getInt(entries + (long) ENTRY_BYTES * index + 8);
    }

    int row(int index) {
        return Raw.getInt(entries + (long) ENTRY_BYTES * index + 12);
    }

    @Nullable
    Buffer validity() {
        return validity;
    }

    void add(int row, long text, int length) {
        put(entries + (long) ENTRY_BYTES * count++, row, text, length);
    }

    void addNull(int row) {
        if (validity == null) {
            validity = Bits.filled(size, true, scratch);
        }
        Bits.set(validity.address(), row, false);
    }

    /** Adds selected rows from index {@code from} on, as long as a field is its own value. Gives where it stopped. */
    int addPlain(Rows rows, int firstRow, int column, int quote, Selection selection, int from) {
        long text = rows.tokens().text().address();
        long bounds = rows.tokens().bounds();
        long selected = selection.rows();
        long entry = entries + (long) ENTRY_BYTES * count;
        int index = from;
        for (int end = selection.count(); index != end; index++, entry += ENTRY_BYTES) {
            int row = Selection.row(selected, index);
            long both = Raw.getLong(bounds + 4L * rows.field(firstRow + row, column));
            long start = text + (int) both + 1;
            int length = (int) (both >> 32) - (int) both - 1;
            if (length > 0 && Raw.getByte(start + length - 1) == '\r') {
                length--;
            }
            if (length == 0
                    || !Cell.isPlain(Raw.getByte(start) & 0xFF, Raw.getByte(start + length - 1) & 0xFF, quote)) {
                break;
            }
            put(entry, row, start, length);
        }
        count += index - from;
        return index;
    }

    private static void put(long entry, int row, long text, int length) {
        Raw.putLong(entry, text);
        Raw.putLong(entry + 8, (long) row << 32 | length);
    }
}

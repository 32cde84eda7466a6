package dev.gatun.column;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.CollectionType;
import org.jspecify.annotations.Nullable;

/**
 * Lists or maps as Arrow lays them out: row {@code i} has the child's rows from offset {@code i} up to offset
 * {@code i + 1}.
 *
 * @param offsets {@code size + 1} ints in the engine's own memory. All of them, of null and unselected rows too, are
 *     known never to descend or to leave the child. A defined row of a fixed-size list spans that size
 * @param validity as in {@link FlatColumn}
 * @param child in any form, and defined only for the {@link #elements} of defined rows. Work on a batch grows with
 *     the child's size, so it should hold little that no row refers to
 */
public record ListColumn(
        CollectionType type,
        int size,
        Buffer offsets,
        @Nullable Buffer validity,
        Column child) implements Column {
    public ListColumn {
        if (offsets.size() < 4L * size + 4 || (validity != null && validity.size() < Bits.bytes(size))) {
            throw new IllegalArgumentException("a buffer is too short for " + size + " lists");
        }
    }

    /** {@code count} as an offset, or an error if one batch cannot hold so many elements. */
    public static int offset(long count) {
        if (count > Integer.MAX_VALUE - Long.SIZE) {
            throw new GatunException(ErrorCode.LIMIT_EXCEEDED, "the lists of one batch have over 2 billion elements");
        }
        return (int) count;
    }

    public int start(int row) {
        return Raw.getInt(offsets.address() + 4L * row);
    }

    public int end(int row) {
        return start(row + 1);
    }

    public int length(int row) {
        return end(row) - start(row);
    }

    public boolean isNull(int row) {
        return validity != null && !Bits.get(validity.address(), row);
    }

    /** The child's rows that belong to those of {@code rows} that are not null. */
    public Selection elements(Selection rows, Scratch scratch) {
        return elements(offsets, child.size(), rows.and(validity, scratch), scratch);
    }

    /** The same for a reader that has the offsets and is yet to decode the child. */
    public static Selection elements(Buffer offsets, int childSize, Selection defined, Scratch scratch) {
        long starts = offsets.address();
        if (defined.isAll() && Raw.getInt(starts + 4L * defined.size()) - Raw.getInt(starts) == childSize) {
            return Selection.all(childSize, scratch);
        }
        Buffer bitmap = Bits.filled(childSize, false, scratch);
        long numbers = defined.rows();
        for (int i = 0; i < defined.count(); i++) {
            int row = Selection.row(numbers, i);
            Bits.setRange(bitmap.address(), Raw.getInt(starts + 4L * row), Raw.getInt(starts + 4L * row + 4));
        }
        return Selection.of(bitmap, childSize, scratch);
    }

    /** A column of these rows as one of the child's: each of {@code defined} once for each of its elements. */
    public Column repeat(Column column, Selection defined, Scratch scratch) {
        if (column instanceof ConstantColumn constant) {
            return new ConstantColumn(constant.value(), child.size());
        }
        long owners = scratch.allocate(4L * child.size()).address();
        long numbers = defined.rows();
        // The elements of other rows go to a neighbour, which is defined and costs no copy.
        for (int i = 0, element = 0; i < defined.count(); i++) {
            int row = Selection.row(numbers, i);
            for (int end = i + 1 == defined.count() ? child.size() : end(row); element != end; element++) {
                Raw.putInt(owners + 4L * element, row);
            }
        }
        return Flatten.takeAny(column, owners, child.size(), scratch);
    }

    /** Lists of the same lengths with other elements. */
    public ListColumn withChild(CollectionType newType, Column newChild) {
        return new ListColumn(newType, size, offsets, validity, newChild);
    }

    public ListColumn withValidity(@Nullable Buffer newValidity) {
        return new ListColumn(type, size, offsets, newValidity, child);
    }

    /** These lists with all but {@code rows} null and empty, so that every row of the child is defined and in use. */
    public ListColumn only(Selection rows, Scratch scratch) {
        Selection defined = rows.and(validity, scratch);
        return defined.isAll() && start(0) == 0 && start(size) == child.size()
                ? this
                : withValidity(defined.bitmap())
                        .take(Selection.all(size, scratch).rows(), size, scratch);
    }

    /** The lists at {@code count} int row numbers, with a child that holds their elements and no others. */
    public ListColumn take(long rows, int count, Scratch scratch) {
        Buffer taken = scratch.allocate(4L * count + 4);
        int total = 0;
        for (int i = 0; i < count; i++) {
            int row = Selection.row(rows, i);
            Raw.putInt(taken.address() + 4L * i, total);
            total = offset((long) total + (isNull(row) ? 0 : length(row)));
        }
        Raw.putInt(taken.address() + 4L * count, total);
        long elements = scratch.allocate(4L * total).address();
        for (int i = 0; i < count; i++) {
            int to = Raw.getInt(taken.address() + 4L * i);
            int shift = start(Selection.row(rows, i)) - to;
            for (int end = Raw.getInt(taken.address() + 4L * i + 4); to < end; to++) {
                Raw.putInt(elements + 4L * to, to + shift);
            }
        }
        Buffer valid = Bits.take(validity, rows, count, scratch);
        return new ListColumn(type, count, taken, valid, Flatten.takeAny(child, elements, total, scratch));
    }

    @Override
    public void retain() {
        child.retain();
        offsets.retain();
        if (validity != null) {
            validity.retain();
        }
    }

    @Override
    public void release() {
        child.release();
        offsets.release();
        if (validity != null) {
            validity.release();
        }
    }
}

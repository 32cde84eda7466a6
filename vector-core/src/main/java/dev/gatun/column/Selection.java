package dev.gatun.column;

import dev.gatun.kernel.Kernels;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a batch that still count, in order. It is both a bitmap, which filters and validity combine with by
 * words, and the list of row numbers that loops want; each is made from the other on first use. Borrowed from the scratch that made it.
 */
public final class Selection {
    private static final int SHARED_ROWS = 1 << 13;
    private static final long ALL_ROWS = ascendingRows();

    private final int size;
    private final int count;
    private final Scratch scratch;
    private @Nullable Buffer bitmap;
    private long rows;

    private Selection(int size, int count, @Nullable Buffer bitmap, Scratch scratch) {
        this.size = size;
        this.count = count;
        this.bitmap = bitmap;
        this.scratch = scratch;
    }

    public static Selection all(int size, Scratch scratch) {
        return new Selection(size, size, null, scratch);
    }

    public static Selection of(Buffer bitmap, int size, Scratch scratch) {
        return new Selection(size, Bits.count(bitmap.address(), size), bitmap, scratch);
    }

    /** The {@code count} ascending int row numbers at {@code rows}, which must live as long as the scratch's memory. */
    public static Selection ofRows(long rows, int count, int size, Scratch scratch) {
        Selection selection = new Selection(size, count, null, scratch);
        selection.rows = rows;
        return selection;
    }

    /** The rows from {@code start} up to {@code end}. */
    public static Selection range(int start, int end, int size, Scratch scratch) {
        Buffer bitmap = Bits.filled(size, false, scratch);
        Bits.setRange(bitmap.address(), start, end);
        return new Selection(size, end - start, bitmap, scratch);
    }

    /** Reads entry {@code index} of a list from {@link #rows}. */
    public static int row(long rows, int index) {
        return Raw.getInt(rows + 4L * index);
    }

    /** Reads entry {@code index} of {@link #rowsUnlessAll}. C2 makes of such a loop a dense one and a selected one. */
    public static int rowOrIndex(long rows, int index) {
        return rows == 0 ? index : row(rows, index);
    }

    /** The rows of the batch, selected or not. */
    public int size() {
        return size;
    }

    public int count() {
        return count;
    }

    public boolean isAll() {
        return count == size;
    }

    public boolean isEmpty() {
        return count == 0;
    }

    /** Whether visiting the selected rows one by one beats a SIMD pass over them all. */
    public boolean isSparse() {
        return count < size >>> 3;
    }

    public Buffer bitmap() {
        if (bitmap == null) {
            bitmap = Bits.filled(size, isAll(), scratch);
            if (!isAll()) {
                Bits.setEach(bitmap.address(), rows, count);
            }
        }
        return bitmap;
    }

    /** The bits of the 64 rows from {@code start}, a multiple of 64; zero past the last row. */
    public long word(int start) {
        long inBatch = size - start < 64 ? ~(-1L << size) : -1L;
        return isAll() ? inBatch : Raw.getLong(bitmap().address() + (start >>> 3)) & inBatch;
    }

    /** The address of {@link #count} ascending int row numbers. */
    public long rows() {
        if (isAll() && size <= SHARED_ROWS) {
            return ALL_ROWS;
        }
        if (rows == 0) {
            rows = scratch.allocate(4L * size).address();
            Kernels.select(bitmap().address(), size, count, rows);
        }
        return rows;
    }

    /** As {@link #rows}, but 0 if all are selected. */
    public long rowsUnlessAll() {
        return isAll() ? 0 : rows();
    }

    /** The rows also set in {@code mask}. An absent mask, as an absent validity, keeps them all. */
    public Selection and(@Nullable Buffer mask, Scratch owner) {
        if (mask == null) {
            return this;
        }
        return orThis(of(isAll() ? mask : Bits.and(bitmap(), mask, size, owner), size, owner));
    }

    /** The rows not set in {@code mask}. */
    public Selection andNot(Buffer mask, Scratch owner) {
        return orThis(of(Bits.andNot(bitmap(), mask, size, owner), size, owner));
    }

    /** The {@code length} selected rows that follow the first {@code skip}. */
    public Selection slice(int skip, int length, Scratch owner) {
        Objects.checkFromIndexSize(skip, length, count);
        if (length == 0) {
            return range(0, 0, size, owner);
        }
        Selection span = range(row(rows(), skip), row(rows(), skip + length - 1) + 1, size, owner);
        return and(span.bitmap(), owner);
    }

    /** Keeps a row list that is already made. */
    private Selection orThis(Selection subset) {
        return subset.count == count ? this : subset;
    }

    private static long ascendingRows() {
        int[] rows = new int[SHARED_ROWS];
        Arrays.setAll(rows, row -> row);
        return Buffer.permanent(MemorySegment.ofArray(rows)).address();
    }
}

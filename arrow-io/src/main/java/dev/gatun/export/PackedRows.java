package dev.gatun.export;

import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.DenseBatch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.Type;
import java.util.Arrays;
import java.util.List;

/**
 * Rows laid end to end, each whole in itself, so that any run of them can be moved as bytes. A row is its length, then
 * for each column a byte that says whether it is null and the value, and then its strings' bytes. Only what this
 * process wrote is read.
 */
final class PackedRows {
    private final List<Type> types;
    private final int[] offsets;
    private final int fixedBytes;

    PackedRows(List<Type> types) {
        this.types = types;
        this.offsets = new int[types.size()];
        int bytes = Integer.BYTES;
        for (int column = 0; column < offsets.length; column++) {
            offsets[column] = bytes;
            Layout layout = Layout.of(types.get(column));
            // A string has its offset in the row and its length, and a boolean shares the byte for null.
            bytes += 1 + (layout == Layout.VIEW ? 2 * Integer.BYTES : layout.width());
        }
        this.fixedBytes = bytes;
    }

    /** The packed length of each row of a batch whose first columns have these types. */
    int[] lengths(DenseBatch batch) {
        int[] lengths = new int[batch.size()];
        Arrays.fill(lengths, fixedBytes);
        for (FlatColumn column : batch.columns().subList(0, types.size())) {
            for (int row = 0; column.layout() == Layout.VIEW && row < lengths.length; row++) {
                long length = (long) lengths[row] + (column.isNull(row) ? 0 : Views.length(column.address(row)));
                if (length > Integer.MAX_VALUE) {
                    throw new GatunException(ErrorCode.LIMIT_EXCEEDED, "a row of over 2 GiB cannot be partitioned");
                }
                lengths[row] = (int) length;
            }
        }
        return lengths;
    }

    /** Writes each row at its address. */
    void pack(DenseBatch batch, long[] addresses) {
        for (int row = 0; row < addresses.length; row++) {
            long start = addresses[row];
            int length = fixedBytes;
            for (int index = 0; index < offsets.length; index++) {
                FlatColumn column = batch.columns().get(index);
                long at = start + offsets[index];
                if (column.isNull(row)) {
                    Raw.putByte(at, (byte) 0);
                } else if (column.layout() == Layout.BIT) {
                    Raw.putByte(at, (byte) (1 + Bits.bit(column.address(), row)));
                } else if (column.layout() == Layout.VIEW) {
                    int bytes = Views.length(column.address(row));
                    Raw.putByte(at, (byte) 1);
                    Raw.putInt(at + 1, length);
                    Raw.putInt(at + 1 + Integer.BYTES, bytes);
                    Raw.copy(Views.bytes(column.address(row)), start + length, bytes);
                    length += bytes;
                } else {
                    Raw.putByte(at, (byte) 1);
                    copy(column.address(row), at + 1, column.layout().width());
                }
            }
            Raw.putInt(start, length);
        }
    }

    static long next(long row) {
        return row + Raw.getInt(row);
    }

    /** The rows at some addresses in {@code memory}, which their strings point into. */
    Batch unpack(long[] rows, Buffer memory, Scratch scratch) {
        Batch.Loader loader = (column, _, owner) -> unpack(column, rows, owner).withStrings(memory);
        return new Batch(types.size(), Selection.all(rows.length, scratch), loader, scratch);
    }

    private FlatColumn unpack(int index, long[] rows, Scratch scratch) {
        FlatColumn column = FlatColumn.allocate(types.get(index), rows.length, scratch);
        Buffer validity = null;
        for (int row = 0; row < rows.length; row++) {
            long at = rows[row] + offsets[index];
            byte state = Raw.getByte(at);
            if (state == 0) {
                validity = validity == null ? Bits.filled(rows.length, true, scratch) : validity;
                Bits.set(validity.address(), row, false);
            } else if (column.layout() == Layout.BIT) {
                Bits.put(column.address(), row, state - 1);
            } else if (column.layout() == Layout.VIEW) {
                Views.write(column.address(row), rows[row] + Raw.getInt(at + 1), Raw.getInt(at + 1 + Integer.BYTES));
            } else {
                copy(at + 1, column.address(row), column.layout().width());
            }
        }
        return column.withValidity(validity);
    }

    private static void copy(long from, long to, int width) {
        if (width == Integer.BYTES) {
            Raw.putInt(to, Raw.getInt(from));
        } else {
            Raw.copy(from, to, width);
        }
    }
}

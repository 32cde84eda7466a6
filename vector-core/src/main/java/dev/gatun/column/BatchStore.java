package dev.gatun.column;

import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.RefCounted;
import dev.gatun.memory.Scratch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Dense batches of one schema, from which rows are picked in any order, as a merge does. A row's
 * <em>reference</em> is a long: the batch's number in the high half and the row's in the low half.
 */
public final class BatchStore extends RefCounted {
    private final List<DenseBatch> batches = new ArrayList<>();
    private final List<Addresses> columns = new ArrayList<>();

    public static long reference(int batch, int row) {
        return (long) batch << 32 | row;
    }

    /** Takes over the caller's hold on {@code batch}, and returns its number. */
    public int add(DenseBatch batch) {
        int number = batches.size();
        batches.add(batch);
        for (int index = 0; index < batch.columns().size(); index++) {
            if (index == columns.size()) {
                columns.add(new Addresses());
            }
            columns.get(index).set(number, batch.columns().get(index));
        }
        return number;
    }

    public List<DenseBatch> batches() {
        return batches;
    }

    /** One column of the rows at {@code count} references. Strings stay in this store. */
    public FlatColumn take(int column, long references, int count, Scratch scratch) {
        Addresses from = columns.get(column);
        FlatColumn result =
                FlatColumn.allocate(batches.getFirst().columns().get(column).type(), count, scratch);
        switch (result.layout().width()) {
            case 0 -> takeBits(from.data, references, count, result.address());
            case 4 -> takeInts(from.data, references, count, result.address());
            case 8 -> takeLongs(from.data, references, count, result.address());
            default -> takePairs(from.data, references, count, result.address());
        }
        if (from.hasNulls) {
            Buffer validity = scratch.allocate(Bits.bytes(count));
            takeBits(from.validity, references, count, validity.address());
            result = result.withValidity(validity);
        }
        return result.layout() == Layout.VIEW ? result.withStrings(this) : result;
    }

    @Override
    protected void free() {
        batches.forEach(DenseBatch::release);
    }

    private static void takeBits(long[] bitmaps, long references, int count, long to) {
        for (int i = 0; i < count; i++) {
            long reference = Raw.getLong(references + 8L * i);
            long bitmap = bitmaps[(int) (reference >>> 32)];
            Bits.put(to, i, bitmap == 0 ? 1 : Bits.bit(bitmap, reference & 0xFFFF_FFFFL));
        }
    }

    private static void takeInts(long[] data, long references, int count, long to) {
        for (int i = 0; i < count; i++) {
            long reference = Raw.getLong(references + 8L * i);
            Raw.putInt(to + 4L * i, Raw.getInt(data[(int) (reference >>> 32)] + 4L * (int) reference));
        }
    }

    private static void takeLongs(long[] data, long references, int count, long to) {
        for (int i = 0; i < count; i++) {
            long reference = Raw.getLong(references + 8L * i);
            Raw.putLong(to + 8L * i, Raw.getLong(data[(int) (reference >>> 32)] + 8L * (int) reference));
        }
    }

    private static void takePairs(long[] data, long references, int count, long to) {
        for (int i = 0; i < count; i++) {
            long reference = Raw.getLong(references + 8L * i);
            long value = data[(int) (reference >>> 32)] + 16L * (int) reference;
            Raw.putLong(to + 16L * i, Raw.getLong(value));
            Raw.putLong(to + 16L * i + 8, Raw.getLong(value + 8));
        }
    }

    /** Where each batch keeps one column. A validity of 0 stands for no nulls. */
    private static final class Addresses {
        long[] data = new long[4];
        long[] validity = new long[4];
        boolean hasNulls;

        void set(int batch, FlatColumn column) {
            if (batch == data.length) {
                data = Arrays.copyOf(data, 2 * batch);
                validity = Arrays.copyOf(validity, 2 * batch);
            }
            data[batch] = column.address();
            if (column.validity() != null) {
                validity[batch] = column.validity().address();
                hasNulls = true;
            }
        }
    }
}

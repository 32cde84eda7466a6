package dev.gatun.store;

import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.column.Widths;
import dev.gatun.kernel.Kernels;
import dev.gatun.key.StringIndex;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.row.DistinctSketch;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;
import dev.gatun.type.Value;
import org.jspecify.annotations.Nullable;

/** Bounds and sketches a column of strings, with values under its nulls, and stores it as codes or else packed. */
final class StringEncoder {
    /** Bounds stay on the heap, so those of longer strings are cut. */
    private static final int LONGEST_BOUND = 128;

    private StringEncoder() {}

    static Encoded encode(FlatColumn column, CurrentDictionary current, DistinctSketch sketch, Scratch scratch) {
        int size = column.size();
        long hashes = scratch.allocate(Layout.I64.bytes(size)).address();
        hashAll(column.address(), size, hashes, sketch);
        if (current.isPromising(sketch.estimate(), size)) {
            try (StringIndex distinct = new StringIndex(scratch.pool())) {
                long numbers = scratch.allocate(Layout.I32.bytes(size)).address();
                numberAll(column.address(), hashes, size, distinct, numbers);
                FlatColumn codes = FlatColumn.allocate(PrimitiveType.INTEGER, distinct.size(), scratch);
                Dictionary dictionary = current.intern(column.type(), distinct, size, codes.address(), scratch);
                if (dictionary != null) {
                    long greatest = Kernels.max(Integer.BYTES, codes.address(), codes.size());
                    FlatColumn narrow =
                            Flatten.take(NumberEncoder.narrow(codes, 0, greatest, scratch), numbers, size, scratch);
                    return new Encoded(
                            new StoredColumn.Coded(narrow.withValidity(column.validity()), dictionary),
                            bounds(column, distinct.view(0), distinct.size()));
                }
            }
        }
        return new Encoded(pack(column, scratch), bounds(column, column.address(), size));
    }

    private static void hashAll(long views, int size, long hashes, DistinctSketch sketch) {
        for (int row = 0; row < size; row++) {
            long hash = StringIndex.hash(views + 16L * row);
            Raw.putLong(hashes + 8L * row, hash);
            sketch.add(hash);
        }
    }

    private static void numberAll(long views, long hashes, int size, StringIndex distinct, long numbers) {
        for (int row = 0; row < size; row++) {
            long view = views + 16L * row;
            int number = distinct.find(view, Raw.getLong(hashes + 8L * row));
            Raw.putInt(numbers + 4L * row, number >= 0 ? number : distinct.add(view, null));
        }
    }

    private static StoredColumn pack(FlatColumn column, Scratch scratch) {
        int size = column.size();
        FlatColumn offsets = FlatColumn.allocate(PrimitiveType.BIGINT, size + 1, scratch);
        long total = 0;
        for (int row = 0; row < size; row++) {
            Raw.putLong(offsets.address(row), total);
            total += column.isNull(row) ? 0 : Views.length(column.address(row));
        }
        Raw.putLong(offsets.address(size), total);
        Buffer text = scratch.allocate(total);
        copyAll(column.address(), size, offsets.address(), text.address());
        Layout layout = total <= Integer.MAX_VALUE ? Layout.I32 : Layout.I64;
        Buffer stored = Widths.convert(offsets, layout, Selection.all(size + 1, scratch), scratch)
                .data();
        return new StoredColumn.Packed(column.type(), stored, layout.width(), text, column.validity());
    }

    private static void copyAll(long views, int size, long offsets, long text) {
        for (int row = 0; row < size; row++) {
            long start = Raw.getLong(offsets + 8L * row);
            Raw.copy(Views.bytes(views + 16L * row), text + start, Raw.getLong(offsets + 8L * row + 8) - start);
        }
    }

    /** @param views of {@code count} strings, among which is every value of the column */
    private static Bounds bounds(FlatColumn column, long views, int count) {
        long least = views;
        long greatest = views;
        for (int i = 1; i < count; i++) {
            long view = views + 16L * i;
            least = Views.compare(view, least) < 0 ? view : least;
            greatest = Views.compare(view, greatest) > 0 ? view : greatest;
        }
        return Bounds.of(
                new Value.Bytes(column.type(), start(least)),
                upperBound(column.type(), greatest),
                column.validity() != null,
                ascends(column));
    }

    private static boolean ascends(FlatColumn column) {
        int row = 1;
        while (row < column.size() && Views.compare(column.address(row - 1), column.address(row)) <= 0) {
            row++;
        }
        return row == column.size();
    }

    /** The string, or if it is long, a shorter one that is greater. It need not be valid text. */
    private static @Nullable Value upperBound(Type type, long view) {
        byte[] bytes = start(view);
        if (bytes.length == Views.length(view)) {
            return new Value.Bytes(type, bytes);
        }
        for (int last = bytes.length - 1; last >= 0; last--) {
            if (++bytes[last] != 0) {
                return new Value.Bytes(type, bytes);
            }
        }
        return null;
    }

    private static byte[] start(long view) {
        return Raw.getBytes(Views.bytes(view), Math.min(Views.length(view), LONGEST_BOUND));
    }
}

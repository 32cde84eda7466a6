package dev.gatun.arrow.array;

import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Layout;
import dev.gatun.column.ListColumn;
import dev.gatun.column.Nested;
import dev.gatun.column.Selection;
import dev.gatun.column.StructColumn;
import dev.gatun.column.Widths;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.MapType;
import dev.gatun.type.StructType;
import org.jspecify.annotations.Nullable;

/** Decodes the arrays that have children: lists of every kind, maps, structs and runs. */
final class NestedArrays {
    private NestedArrays() {}

    static StructColumn struct(Range range, StructType type) {
        Selection defined = range.defined();
        return new StructColumn(
                type,
                range.size(),
                range.validity(),
                field -> ArrayDecoder.decode(child(range, field), range.offset(), defined, range.scratch()));
    }

    static ListColumn list(Range range, Encoding.Lists encoding) {
        ListColumn lists = encoding.kind() == Encoding.Lists.Kind.VIEWS ? null : adjacent(range, encoding);
        if (lists == null) {
            lists = scattered(range, encoding);
        }
        return encoding.type() instanceof MapType map ? withKeysChecked(lists, map, range) : lists;
    }

    /** Lists that lie end to end, whose elements are read in place. Null if any offset, even an unused one, is amiss. */
    private static @Nullable ListColumn adjacent(Range range, Encoding.Lists encoding) {
        Scratch scratch = range.scratch();
        ArrowArray elements = child(range, 0);
        int size = range.size();
        int width = encoding.width();
        long stored = encoding.kind() == Encoding.Lists.Kind.FIXED ? 0 : range.offsets(width);
        Buffer offsets = scratch.allocate(4L * size + 4);
        long first = 0;
        long last = 0;
        for (int row = 0; row <= size; row++) {
            long offset = stored == 0
                    ? (range.offset() + row) * width
                    : Widths.readSigned(stored + (long) width * row, width);
            if (offset < last || offset > elements.length()) {
                return null;
            }
            first = row == 0 ? offset : first;
            last = offset;
            Raw.putInt(offsets.address() + 4L * row, (int) (offset - first));
        }
        Selection used = ListColumn.elements(offsets, ListColumn.offset(last - first), range.defined(), scratch);
        Column child = ArrayDecoder.decode(elements, first, used, scratch);
        return new ListColumn(encoding.type(), size, offsets, range.validity(), child);
    }

    /** The lists that count, wherever each lies. Their elements are copied into order. */
    private static ListColumn scattered(Range range, Encoding.Lists encoding) {
        Scratch scratch = range.scratch();
        ArrowArray elements = child(range, 0);
        int size = range.size();
        Bounds bounds = Bounds.of(range, encoding);
        long defined = range.defined().bitmap().address();
        Buffer offsets = scratch.allocate(4L * size + 4).fill(0);
        long starts = scratch.allocate(4L * size).address();
        int first = elements.length();
        int last = 0;
        int total = 0;
        for (int row = 0; row < size; row++) {
            if (Bits.get(defined, row)) {
                long start = bounds.start(row);
                long length = bounds.length(row, start);
                if (start < 0 || length < 0 || length > elements.length() - start) {
                    throw range.corrupt(
                            row,
                            "%d elements from %d are not among the %d that there are"
                                    .formatted(length, start, elements.length()));
                }
                Raw.putInt(starts + 4L * row, (int) start);
                first = Math.min(first, (int) start);
                last = Math.max(last, (int) (start + length));
                total = ListColumn.offset(total + length);
            }
            Raw.putInt(offsets.address() + 4L * row + 4, total);
        }
        int span = ListColumn.offset(Math.max(last - first, 0));
        Buffer used = Bits.filled(span, false, scratch);
        long order = scratch.allocate(4L * total).address();
        for (int row = 0, to = 0; row < size; row++) {
            int end = Raw.getInt(offsets.address() + 4L * row + 4);
            for (int element = Raw.getInt(starts + 4L * row) - first; to < end; element++) {
                Raw.putInt(order + 4L * to++, element);
                Bits.put(used.address(), element, 1);
            }
        }
        Column child = ArrayDecoder.decode(elements, first, Selection.of(used, span, scratch), scratch);
        return new ListColumn(
                encoding.type(), size, offsets, range.validity(), Flatten.takeAny(child, order, total, scratch));
    }

    /** Where a range's lists claim to lie. An address is 0 if the kind of list has no such buffer. */
    private record Bounds(long firstRow, int width, long offsets, long sizes) {
        static Bounds of(Range range, Encoding.Lists encoding) {
            int width = encoding.width();
            return switch (encoding.kind()) {
                case FIXED -> new Bounds(range.offset(), width, 0, 0);
                case OFFSETS -> new Bounds(0, width, range.offsets(width), 0);
                case VIEWS -> {
                    Buffer sizes =
                            range.array().buffers().get(1).slice(range.offset() * width, (long) range.size() * width);
                    yield new Bounds(
                            0,
                            width,
                            range.values(width).address(),
                            Range.readable(sizes, range.scratch()).address());
                }
            };
        }

        long start(int row) {
            return offsets == 0 ? (firstRow + row) * width : Widths.readSigned(offsets + (long) width * row, width);
        }

        long length(int row, long start) {
            return sizes == 0 ? start(row + 1) - start : Widths.readSigned(sizes + (long) width * row, width);
        }
    }

    private static ListColumn withKeysChecked(ListColumn maps, MapType type, Range range) {
        Scratch scratch = range.scratch();
        Selection used = maps.elements(range.selection(), scratch);
        StructColumn entries = Nested.openStruct(maps.child(), used, scratch);
        Column keys = entries.field(0, scratch);
        Buffer present = Nested.validity(Nested.hasValidity(keys) ? keys : Flatten.toLane(keys, used, scratch));
        if (used.and(present, scratch).count() != used.count()) {
            throw Corrupt.data("a map has a null key");
        }
        return maps.withChild(type, new StructColumn(type.element(), entries.size(), null, entries::child));
    }

    /** Each row takes the value of the first run that ends after it. */
    static Column runs(Range range) {
        Scratch scratch = range.scratch();
        ArrowArray ends = child(range, 0);
        int first = 0;
        for (int past = ends.length(); first < past; ) {
            int middle = (first + past) >>> 1;
            if (Raw.getLong(runEnds(ends, middle, 1, scratch)) > range.offset()) {
                past = middle;
            } else {
                first = middle + 1;
            }
        }
        int most =
                Math.min(range.size(), Math.min(ends.length(), child(range, 1).length()) - first);
        long known = most <= 0 ? 0 : runEnds(ends, first, most, scratch);
        long numbers = scratch.allocate(4L * range.size()).address();
        int run = 0;
        for (int row = 0; row < range.size(); run++) {
            long end = run < most ? Raw.getLong(known + 8L * run) : 0;
            if (end <= range.offset() + row) {
                throw range.corrupt(row, "the runs do not ascend to the array's length");
            }
            for (; row < range.size() && range.offset() + row < end; row++) {
                Raw.putInt(numbers + 4L * row, run);
            }
        }
        Column values = ArrayDecoder.decode(child(range, 1), first, Selection.all(run, scratch), scratch);
        return Flatten.takeAny(values, numbers, range.size(), scratch);
    }

    private static long runEnds(ArrowArray ends, int first, int count, Scratch scratch) {
        Selection all = Selection.all(count, scratch);
        FlatColumn stored = (FlatColumn) ArrayDecoder.decode(ends, first, all, scratch);
        return Widths.convert(stored, Layout.I64, all, scratch).address();
    }

    private static ArrowArray child(Range range, int index) {
        return range.array().children().get(index).array();
    }
}

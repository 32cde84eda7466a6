package dev.gatun.column;

import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Heap;
import dev.gatun.memory.Memory;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.type.NestedType;
import dev.gatun.type.PrimitiveType;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes nested values in their {@link PackedForm}, a column at a time: one pass adds up each row's size, and another
 * writes each field at its row's cursor. Sizes and cursors are longs, by row number.
 */
final class Packer {
    private final Scratch scratch;
    private boolean normal = true;
    private boolean lost;

    private Packer(Scratch scratch) {
        this.scratch = scratch;
    }

    /** An open column in lane form, with {@code rows} defined. */
    static FlatColumn pack(Column column, Selection rows, Scratch scratch) {
        Buffer validity = Nested.validity(column);
        Selection defined = rows.and(validity, scratch);
        FlatColumn result = FlatColumn.allocate(column.type(), column.size(), scratch);
        // Only the bytes outlive this call.
        try (Scratch work = new Scratch(scratch.pool())) {
            return result.withValidity(validity)
                    .withStrings(new Packer(work).packInto(result, column, defined, scratch));
        }
    }

    private Retained packInto(FlatColumn result, Column column, Selection defined, Scratch owner) {
        Part whole = part(column, defined);
        boolean twoForms = Nested.hasEqualForms(column.type());
        long sizes = zeros(column.size());
        add(sizes, defined, twoForms ? 1 : 0);
        whole.measure(sizes);
        long total = 0;
        long numbers = defined.rows();
        for (int i = 0; i < defined.count(); i++) {
            total += get(sizes, Selection.row(numbers, i));
        }
        Buffer bytes = owner.allocate(total);
        write(whole, defined, sizes, twoForms, bytes.address());
        long at = bytes.address();
        for (int i = 0; i < defined.count(); i++) {
            int row = Selection.row(numbers, i);
            Views.writePadded(result.address(row), at, length(get(sizes, row)));
            at += get(sizes, row);
        }
        if (!lost) {
            return bytes;
        }
        normal = false;
        long given = scratch.allocate(total).address();
        write(whole, defined, sizes, true, given);
        return Retained.all(List.of(bytes, appendGiven(result, defined, given, owner)));
    }

    private void write(Part whole, Selection defined, long sizes, boolean twoForms, long to) {
        long cursors = scratch.allocate(8L * defined.size()).address();
        long numbers = defined.rows();
        long at = to;
        for (int i = 0; i < defined.count(); i++) {
            int row = Selection.row(numbers, i);
            put(cursors, row, at);
            at += get(sizes, row);
            if (twoForms) {
                Raw.putByte(at - 1, PackedForm.END);
            }
        }
        whole.write(cursors);
    }

    /** Points each view that differs from the value as it was given at a copy of both. */
    private static Heap appendGiven(FlatColumn result, Selection defined, long given, Scratch owner) {
        Heap heap = owner.hold(new Heap(owner.pool()));
        long at = given;
        for (int i = 0; i < defined.count(); i++) {
            long view = result.address(Selection.row(defined.rows(), i));
            int length = Views.length(view);
            if (!Memory.equal(Views.bytes(view), at, length)) {
                int both = length(2L * length);
                long copy = heap.allocate(both);
                Raw.copy(Views.bytes(view), copy, length);
                Raw.copy(at, copy + length, length);
                Raw.putByte(copy + both - 1, PackedForm.AS_GIVEN);
                Views.write(view, copy, both);
            }
            at += length;
        }
        return heap;
    }

    /** Some rows of one column. */
    private interface Part {
        void measure(long sizes);

        /** Writes at each row's cursor, and moves it on. */
        void write(long cursors);
    }

    /** The rows of a field or of elements, with their marks. */
    private Part marked(Column column, Selection rows) {
        if (column.type() instanceof NestedType) {
            Column open = Nested.open(column, rows, scratch);
            return new Marks(rows, Nested.validity(open), part(open, rows.and(Nested.validity(open), scratch)));
        }
        FlatColumn flat = Flatten.toLane(column, rows, scratch);
        return flat.layout() == Layout.VIEW
                ? new Marks(rows, flat.validity(), new Strings(flat, rows.and(flat.validity(), scratch)))
                : new Numbers(flat, rows);
    }

    /** The rows of an open column, none of them null. */
    private Part part(Column open, Selection rows) {
        if (open instanceof ListColumn list) {
            return new Lists(list, rows);
        }
        StructColumn struct = (StructColumn) open;
        return new Fields(IntStream.range(0, struct.type().fields().size())
                .mapToObj(index -> marked(struct.child(index), rows))
                .toList());
    }

    private record Marks(Selection rows, @Nullable Buffer validity, Part values) implements Part {
        @Override
        public void measure(long sizes) {
            add(sizes, rows, 1);
            values.measure(sizes);
        }

        @Override
        public void write(long cursors) {
            long numbers = rows.rows();
            for (int i = 0; i < rows.count(); i++) {
                int row = Selection.row(numbers, i);
                boolean valid = validity == null || Bits.get(validity.address(), row);
                Raw.putByte(advance(cursors, row, 1), valid ? PackedForm.VALUE : PackedForm.NULL);
            }
            values.write(cursors);
        }
    }

    private record Fields(List<Part> fields) implements Part {
        @Override
        public void measure(long sizes) {
            fields.forEach(field -> field.measure(sizes));
        }

        @Override
        public void write(long cursors) {
            fields.forEach(field -> field.write(cursors));
        }
    }

    private record Strings(FlatColumn column, Selection rows) implements Part {
        @Override
        public void measure(long sizes) {
            boolean text = column.type() == PrimitiveType.VARCHAR;
            long numbers = rows.rows();
            for (int i = 0; i < rows.count(); i++) {
                int row = Selection.row(numbers, i);
                advance(sizes, row, PackedLeaves.stringSize(column.address(row), text));
            }
        }

        @Override
        public void write(long cursors) {
            boolean text = column.type() == PrimitiveType.VARCHAR;
            long numbers = rows.rows();
            for (int i = 0; i < rows.count(); i++) {
                int row = Selection.row(numbers, i);
                put(cursors, row, PackedLeaves.writeString(column.address(row), text, get(cursors, row)));
            }
        }
    }

    private final class Numbers implements Part {
        private final FlatColumn column;
        private final Selection rows;
        private final int width;

        Numbers(FlatColumn column, Selection rows) {
            this.column = column;
            this.rows = rows;
            this.width = PackedLeaves.width(column.type());
        }

        @Override
        public void measure(long sizes) {
            add(sizes, rows, width + 1);
        }

        @Override
        public void write(long cursors) {
            long numbers = rows.rows();
            for (int i = 0; i < rows.count(); i++) {
                int row = Selection.row(numbers, i);
                writeRun(row, row + 1, advance(cursors, row, width + 1));
            }
        }

        long writeRun(int start, int end, long to) {
            lost |= PackedLeaves.writeNumbers(column, width, start, end, normal, to);
            return to + (width + 1L) * (end - start);
        }
    }

    /** Lists of numbers are written a run at a time, and others through a size and a cursor for each element. */
    private final class Lists implements Part {
        private final ListColumn list;
        private final Selection rows;
        private final Part elements;
        private final long elementSizes;

        Lists(ListColumn list, Selection rows) {
            this.list = list;
            this.rows = rows;
            this.elements = marked(list.child(), list.elements(rows, scratch));
            this.elementSizes =
                    elements instanceof Numbers ? 0 : zeros(list.child().size());
        }

        @Override
        public void measure(long sizes) {
            if (elementSizes != 0) {
                elements.measure(elementSizes);
            }
            long numbers = rows.rows();
            for (int i = 0; i < rows.count(); i++) {
                int row = Selection.row(numbers, i);
                long size = 1;
                if (elements instanceof Numbers run) {
                    size += (run.width + 1L) * list.length(row);
                } else {
                    for (int element = list.start(row), end = list.end(row); element < end; element++) {
                        size += get(elementSizes, element);
                    }
                }
                advance(sizes, row, size);
            }
        }

        @Override
        public void write(long cursors) {
            long starts = elementSizes == 0
                    ? 0
                    : scratch.allocate(8L * list.child().size()).address();
            long numbers = rows.rows();
            for (int i = 0; i < rows.count(); i++) {
                int row = Selection.row(numbers, i);
                long at = get(cursors, row);
                if (elements instanceof Numbers run) {
                    at = run.writeRun(list.start(row), list.end(row), at);
                } else {
                    for (int element = list.start(row), end = list.end(row); element < end; element++) {
                        put(starts, element, at);
                        at += get(elementSizes, element);
                    }
                }
                Raw.putByte(at, PackedForm.END);
                put(cursors, row, at + 1);
            }
            if (starts != 0) {
                elements.write(starts);
            }
        }
    }

    private static int length(long size) {
        if (size > Integer.MAX_VALUE) {
            throw new GatunException(ErrorCode.LIMIT_EXCEEDED, "one list, struct or map exceeds 2 GB");
        }
        return (int) size;
    }

    private long zeros(int count) {
        return scratch.allocate(8L * count).fill(0).address();
    }

    private static void add(long longs, Selection rows, long amount) {
        long numbers = rows.rows();
        for (int i = 0; i < rows.count(); i++) {
            advance(longs, Selection.row(numbers, i), amount);
        }
    }

    /** Adds to a row's long, and returns what it was. */
    private static long advance(long longs, int row, long amount) {
        long before = get(longs, row);
        put(longs, row, before + amount);
        return before;
    }

    private static long get(long longs, int row) {
        return Raw.getLong(longs + 8L * row);
    }

    private static void put(long longs, int row, long value) {
        Raw.putLong(longs + 8L * row, value);
    }
}

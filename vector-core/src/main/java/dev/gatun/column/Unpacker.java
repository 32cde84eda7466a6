package dev.gatun.column;

import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.CollectionType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.StructType;
import dev.gatun.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Reads values in their {@link PackedForm} back into columns, a field only when it is asked for. A <em>place</em> is
 * a long for each row: the address at which that row's value, or its mark, begins.
 */
final class Unpacker {
    private final Scratch scratch;

    private Unpacker(Scratch scratch) {
        this.scratch = scratch;
    }

    /** The open form of a column in lane form, with {@code rows} defined. */
    static Column unpack(FlatColumn packed, Selection rows, Scratch scratch) {
        Selection defined = rows.and(packed.validity(), scratch);
        boolean twoForms = Nested.hasEqualForms(packed.type());
        Unpacker unpacker = new Unpacker(scratch);
        long places = unpacker.places(defined, row -> {
            long view = packed.address(row);
            return Views.bytes(view) + (twoForms ? Views.length(view) - PackedForm.normalLength(view) : 0);
        });
        PackedForm form = PackedForm.of(packed.type());
        if (packed.type() instanceof CollectionType type
                && form.parts().getFirst().width() > 0) {
            // The length of a whole value tells how many numbers it has, with no walk over their marks.
            PackedForm element = form.parts().getFirst();
            int stride = element.width() + 1;
            Buffer offsets = unpacker.offsets(defined, row -> {
                long view = packed.address(row);
                return ((twoForms ? PackedForm.normalLength(view) : Views.length(view)) - 1) / stride;
            });
            return unpacker.list(type, element, places, defined, offsets, packed.validity());
        }
        return unpacker.values(form, places, defined, packed.validity());
    }

    private Column marked(PackedForm form, long marks, Selection rows) {
        int size = rows.size();
        Buffer validity = Bits.filled(size, true, scratch);
        long numbers = rows.rows();
        if (form.width() > 0) {
            FlatColumn column = FlatColumn.allocate(form.type(), size, scratch);
            for (int i = 0; i < rows.count(); i++) {
                int row = Selection.row(numbers, i);
                PackedLeaves.readNumbers(place(marks, row), form.width(), row, row + 1, column, validity.address());
            }
            return column.withValidity(unlessFull(validity, size));
        }
        for (int i = 0; i < rows.count(); i++) {
            int row = Selection.row(numbers, i);
            if (Raw.getByte(place(marks, row)) == PackedForm.NULL) {
                Bits.put(validity.address(), row, 0);
            }
        }
        Buffer valid = unlessFull(validity, size);
        Selection defined = rows.and(valid, scratch);
        return values(form, places(defined, row -> place(marks, row) + 1), defined, valid);
    }

    private Column values(PackedForm form, long places, Selection rows, @Nullable Buffer validity) {
        return switch (form.type()) {
            case StructType type -> struct(type, form.parts(), places, rows, validity);
            case CollectionType type -> {
                PackedForm element = form.parts().getFirst();
                yield list(
                        type,
                        element,
                        places,
                        rows,
                        offsets(rows, row -> length(element, place(places, row))),
                        validity);
            }
            default -> strings(form.type(), places, rows).withValidity(validity);
        };
    }

    private Column struct(
            StructType type, List<PackedForm> fields, long places, Selection rows, @Nullable Buffer validity) {
        List<Long> marks = new ArrayList<>(List.of(places));
        return new StructColumn(type, rows.size(), validity, index -> {
            while (marks.size() <= index) {
                PackedForm before = fields.get(marks.size() - 1);
                long last = marks.getLast();
                marks.add(places(rows, row -> before.skip(place(last, row))));
            }
            return marked(fields.get(index), marks.get(index), rows);
        });
    }

    private Column list(
            CollectionType type,
            PackedForm element,
            long places,
            Selection rows,
            Buffer offsets,
            @Nullable Buffer validity) {
        int total = Raw.getInt(offsets.address() + 4L * rows.size());
        Column child = element.width() > 0
                ? runs(element, places, rows, offsets.address(), total)
                : marked(element, elementMarks(element, places, rows, total), Selection.all(total, scratch));
        return new ListColumn(type, rows.size(), offsets, validity, child);
    }

    private static int length(PackedForm element, long list) {
        int length = 0;
        for (long at = list; Raw.getByte(at) != PackedForm.END; length++) {
            at = element.width() > 0 ? at + element.width() + 1 : element.skip(at);
        }
        return length;
    }

    private Buffer offsets(Selection rows, IntUnaryOperator lengthOfRow) {
        Buffer offsets = scratch.allocate(4L * rows.size() + 4).fill(0);
        long numbers = rows.rows();
        for (int i = 0; i < rows.count(); i++) {
            int row = Selection.row(numbers, i);
            Raw.putInt(offsets.address() + 4L * row + 4, lengthOfRow.applyAsInt(row));
        }
        long total = 0;
        for (int row = 1; row <= rows.size(); row++) {
            total += Raw.getInt(offsets.address() + 4L * row);
            Raw.putInt(offsets.address() + 4L * row, ListColumn.offset(total));
        }
        return offsets;
    }

    private FlatColumn runs(PackedForm element, long places, Selection rows, long offsets, int total) {
        FlatColumn column = FlatColumn.allocate(element.type(), total, scratch);
        Buffer validity = Bits.filled(total, true, scratch);
        long numbers = rows.rows();
        for (int i = 0; i < rows.count(); i++) {
            int row = Selection.row(numbers, i);
            int start = Raw.getInt(offsets + 4L * row);
            int end = Raw.getInt(offsets + 4L * row + 4);
            PackedLeaves.readNumbers(place(places, row), element.width(), start, end, column, validity.address());
        }
        return column.withValidity(unlessFull(validity, total));
    }

    private long elementMarks(PackedForm element, long places, Selection rows, int total) {
        long marks = scratch.allocate(8L * total).address();
        long numbers = rows.rows();
        long next = marks;
        for (int i = 0; i < rows.count(); i++) {
            long at = place(places, Selection.row(numbers, i));
            for (; Raw.getByte(at) != PackedForm.END; at = element.skip(at)) {
                Raw.putLong(next, at);
                next += 8;
            }
        }
        return marks;
    }

    private FlatColumn strings(Type type, long places, Selection rows) {
        FlatColumn column = FlatColumn.allocate(type, rows.size(), scratch);
        long numbers = rows.rows();
        long total = 0;
        for (int i = 0; i < rows.count(); i++) {
            int row = Selection.row(numbers, i);
            long length = PackedLeaves.endOfString(place(places, row)) - place(places, row);
            Raw.putInt(column.address(row), (int) length);
            total += length;
        }
        Buffer bytes = scratch.allocate(total);
        long at = bytes.address();
        boolean text = type == PrimitiveType.VARCHAR;
        for (int i = 0; i < rows.count(); i++) {
            int row = Selection.row(numbers, i);
            int length = PackedLeaves.readString(place(places, row), Views.length(column.address(row)), text, at);
            Views.writePadded(column.address(row), at, length);
            at += length;
        }
        return column.withStrings(bytes);
    }

    private long places(Selection rows, IntToLongFunction ofRow) {
        long places = scratch.allocate(8L * rows.size()).address();
        long numbers = rows.rows();
        for (int i = 0; i < rows.count(); i++) {
            int row = Selection.row(numbers, i);
            Raw.putLong(places + 8L * row, ofRow.applyAsLong(row));
        }
        return places;
    }

    private static long place(long places, int row) {
        return Raw.getLong(places + 8L * row);
    }

    private static @Nullable Buffer unlessFull(Buffer validity, int size) {
        return Bits.count(validity.address(), size) == size ? null : validity;
    }
}

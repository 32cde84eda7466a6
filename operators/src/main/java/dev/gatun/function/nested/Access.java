package dev.gatun.function.nested;

import static java.util.Objects.requireNonNull;

import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.ListColumn;
import dev.gatun.column.Nested;
import dev.gatun.column.OpenLists;
import dev.gatun.column.Selection;
import dev.gatun.expression.ColumnFunction;
import dev.gatun.expression.Expression;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.ListType;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.StructType;
import dev.gatun.type.Type;
import java.util.List;
import java.util.function.UnaryOperator;

/** The functions that read a part of a nested value. */
public final class Access {
    private Access() {}

    public record FieldOf(StructType struct, int index) implements ColumnFunction {
        @Override
        public String name() {
            return "." + struct.fields().get(index).name();
        }

        @Override
        public Type type() {
            return struct.fields().get(index).type();
        }

        @Override
        public Column apply(List<Column> arguments, Selection rows, UnaryOperator<Batch> inner, Scratch scratch) {
            return Nested.openStruct(arguments.getFirst(), rows, scratch).field(index, scratch);
        }
    }

    /** The element at a BIGINT position: 1 is the first and -1 the last. Null past either end. */
    public record ElementAt(String name, Type type) implements ColumnFunction {
        @Override
        public Column apply(List<Column> arguments, Selection rows, UnaryOperator<Batch> inner, Scratch scratch) {
            OpenLists lists = OpenLists.of(arguments.getFirst(), rows, scratch);
            FlatColumn positions = Flatten.toLane(arguments.get(1), rows, scratch);
            Selection defined = rows.and(lists.validity(), scratch).and(positions.validity(), scratch);
            long elements = scratch.allocate(4L * rows.size()).address();
            Buffer found = Bits.filled(rows.size(), false, scratch);
            long numbers = defined.rows();
            for (int i = 0; i < defined.count(); i++) {
                int row = Selection.row(numbers, i);
                long position = Raw.getLong(positions.address(row));
                int length = lists.length(row);
                long index = position < 0 ? length + position : position - 1;
                Raw.putInt(elements + 4L * row, lists.start(row) + (int) index);
                Bits.set(found.address(), row, index >= 0 && index < length);
            }
            return OpenLists.pick(lists.child(), elements, Selection.of(found, rows.size(), scratch), scratch);
        }
    }

    /** How many elements or entries there are. */
    public record Length(String name) implements ColumnFunction {
        @Override
        public Type type() {
            return PrimitiveType.BIGINT;
        }

        @Override
        public Column apply(List<Column> arguments, Selection rows, UnaryOperator<Batch> inner, Scratch scratch) {
            OpenLists lists = OpenLists.of(arguments.getFirst(), rows, scratch);
            FlatColumn lengths = FlatColumn.allocate(type(), rows.size(), scratch);
            Selection defined = rows.and(lists.validity(), scratch);
            long numbers = defined.rows();
            for (int i = 0; i < defined.count(); i++) {
                int row = Selection.row(numbers, i);
                Raw.putLong(lengths.address(row), lists.length(row));
            }
            return lengths.withValidity(lists.validity());
        }
    }

    /**
     * The value of the first entry of a map that matches the second argument.
     *
     * @param match over an entry and the second argument
     */
    public record ValueOf(String name, Type type, Expression match) implements ColumnFunction {
        @Override
        public boolean canFail() {
            return match.canFail();
        }

        @Override
        public List<Expression> inner() {
            return List.of(match);
        }

        @Override
        public Column apply(List<Column> arguments, Selection rows, UnaryOperator<Batch> inner, Scratch scratch) {
            Column wanted = arguments.get(1);
            Selection asked = rows.and(Flatten.toLane(wanted, rows, scratch).validity(), scratch);
            ListColumn lists = Nested.openList(arguments.getFirst(), asked, scratch);
            Selection defined = asked.and(lists.validity(), scratch);
            long elements = scratch.allocate(4L * rows.size()).address();
            Buffer found = Bits.filled(rows.size(), false, scratch);
            Selection candidates = lists.elements(defined, scratch);
            if (!candidates.isEmpty()) {
                List<Column> pair = List.of(lists.child(), lists.repeat(wanted, defined, scratch));
                FlatColumn truth =
                        inner.apply(Batch.of(pair, candidates, scratch)).flat(0);
                Buffer hits = Bits.bothValid(truth.data(), truth.validity(), truth.size(), scratch);
                findFirst(lists, defined, requireNonNull(hits).address(), elements, found.address());
            }

            Selection hit = Selection.of(found, rows.size(), scratch);
            Column entries = OpenLists.pick(lists.child(), elements, hit, scratch);
            return Nested.openStruct(entries, rows, scratch).field(1, scratch);
        }

        private static void findFirst(ListColumn lists, Selection rows, long hits, long elements, long found) {
            long numbers = rows.rows();
            for (int i = 0; i < rows.count(); i++) {
                int row = Selection.row(numbers, i);
                int element = lists.start(row);
                int end = lists.end(row);
                while (element < end && !Bits.get(hits, element)) {
                    element++;
                }
                Raw.putInt(elements + 4L * row, element);
                Bits.set(found, row, element < end);
            }
        }
    }

    /** A list of lists as one list, to which a null one adds nothing. */
    public record Concatenated(ListType type) implements ColumnFunction {
        @Override
        public String name() {
            return "flatten";
        }

        @Override
        public Column apply(List<Column> arguments, Selection rows, UnaryOperator<Batch> inner, Scratch scratch) {
            ListColumn outer = Nested.openList(arguments.getFirst(), rows, scratch);
            Selection elements = outer.elements(rows, scratch);
            ListColumn parts = Nested.openList(outer.child(), elements, scratch).only(elements, scratch);
            Buffer offsets = scratch.allocate(4L * outer.size() + 4);
            for (int row = 0; row <= outer.size(); row++) {
                Raw.putInt(offsets.address() + 4L * row, parts.start(outer.start(row)));
            }
            return new ListColumn(type, outer.size(), offsets, outer.validity(), parts.child());
        }
    }
}

package dev.gatun.function.nested;

import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.ListColumn;
import dev.gatun.column.Nested;
import dev.gatun.column.Selection;
import dev.gatun.column.StructColumn;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.expression.ColumnFunction;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.ListType;
import dev.gatun.type.MapType;
import dev.gatun.type.StructType;
import java.util.List;
import java.util.function.UnaryOperator;

/** The functions that build a nested value. */
public final class Construction {
    private Construction() {}

    public record MakeStruct(StructType type) implements ColumnFunction {
        @Override
        public String name() {
            return "struct_pack";
        }

        @Override
        public boolean isStrict() {
            return false;
        }

        @Override
        public Column apply(List<Column> arguments, Selection rows, UnaryOperator<Batch> inner, Scratch scratch) {
            return new StructColumn(type, rows.size(), null, arguments::get);
        }
    }

    public record MakeList(ListType type) implements ColumnFunction {
        @Override
        public String name() {
            return "list_value";
        }

        @Override
        public boolean isStrict() {
            return false;
        }

        @Override
        public Column apply(List<Column> arguments, Selection rows, UnaryOperator<Batch> inner, Scratch scratch) {
            int length = arguments.size();
            int total = ListColumn.offset((long) length * rows.count());
            Buffer offsets = scratch.allocate(4L * rows.size() + 4).fill(0);
            long selected = rows.bitmap().address();
            for (int row = 0, end = 0; row < rows.size(); row++) {
                end += length * Bits.bit(selected, row);
                Raw.putInt(offsets.address() + 4L * row + 4, end);
            }
            long order = scratch.allocate(4L * total).address();
            for (int i = 0; i < rows.count(); i++) {
                for (int argument = 0; argument < length; argument++) {
                    Raw.putInt(order + 4L * (i * length + argument), argument * rows.count() + i);
                }
            }
            List<FlatColumn> parts = arguments.stream()
                    .map(argument -> Flatten.compact(Flatten.toLane(argument, rows, scratch), rows, scratch))
                    .toList();
            FlatColumn child = Flatten.take(EndToEnd.of(type.element(), parts, scratch), order, total, scratch);
            return new ListColumn(type, rows.size(), offsets, null, child);
        }
    }

    /** From a list of keys and one of values. */
    public record MakeMap(MapType type) implements ColumnFunction {
        @Override
        public String name() {
            return "map";
        }

        @Override
        public boolean canFail() {
            return true;
        }

        @Override
        public Column apply(List<Column> arguments, Selection rows, UnaryOperator<Batch> inner, Scratch scratch) {
            ListColumn allKeys = Nested.openList(arguments.get(0), rows, scratch);
            ListColumn allValues = Nested.openList(arguments.get(1), rows, scratch);
            Selection defined = rows.and(allKeys.validity(), scratch).and(allValues.validity(), scratch);
            ListColumn keys = allKeys.only(defined, scratch);
            ListColumn values = allValues.only(defined, scratch);
            for (int row = 0; row < rows.size(); row++) {
                if (keys.length(row) != values.length(row)) {
                    throw new GatunException(
                            ErrorCode.INVALID_ARGUMENT,
                            "a map cannot have %d keys and %d values".formatted(keys.length(row), values.length(row)));
                }
            }
            List<Column> parts = List.of(keys.child(), values.child());
            Column entries = new StructColumn(type.element(), keys.child().size(), null, parts::get);
            return MapKeys.checked(keys.withChild(type, entries), defined, false, scratch);
        }
    }
}

package dev.gatun.function.list;

import dev.gatun.column.Column;
import dev.gatun.column.ListColumn;
import dev.gatun.column.OpenLists;
import dev.gatun.column.Selection;
import dev.gatun.column.StructColumn;
import dev.gatun.memory.Raw;
import dev.gatun.type.ListType;
import dev.gatun.type.StructType;
import java.util.List;

/**
 * Puts lists side by side, as one list of structs. A null list is empty.
 *
 * @param truncates whether it ends with the shortest, or pads all to the longest
 */
public record Zip(boolean truncates) implements ListCall.Kernel {
    @Override
    public Column apply(Operands call) {
        List<OpenLists> parts = call.allLists();
        long lengths = call.scratch().allocate(4L * call.rows().size()).address();
        long numbers = call.rows().rows();
        for (int i = 0; i < call.rows().count(); i++) {
            int row = Selection.row(numbers, i);
            int length = truncates ? Integer.MAX_VALUE : 0;
            for (OpenLists lists : parts) {
                length = truncates ? Math.min(length, length(lists, row)) : Math.max(length, length(lists, row));
            }
            Raw.putInt(lengths + 4L * row, length);
        }
        List<ListColumn> fields =
                parts.stream().map(lists -> fitted(call, lists, lengths)).toList();
        ListType type = (ListType) call.type();
        ListColumn first = fields.getFirst();
        return first.withChild(
                type,
                new StructColumn(
                        (StructType) type.element(),
                        first.child().size(),
                        null,
                        index -> fields.get(index).child()));
    }

    private static ListColumn fitted(Operands call, OpenLists lists, long lengths) {
        Picks picks = new Picks(call, lists.child());
        return picks.lists(call.rows(), row -> {
            int length = Raw.getInt(lengths + 4L * row);
            int own = Math.min(length, length(lists, row));
            picks.addRun(own == 0 ? 0 : lists.start(row), own, 1);
            picks.addNulls(length - own);
        });
    }

    private static int length(OpenLists lists, int row) {
        return lists.isNull(row) ? 0 : lists.length(row);
    }
}

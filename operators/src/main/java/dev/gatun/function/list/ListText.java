package dev.gatun.function.list;

import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.OpenLists;
import dev.gatun.column.Views;

/** Joins lists of strings. */
public final class ListText {
    private ListText() {}

    /** The elements that are not null, with the second argument between. Null if there are only nulls. */
    public static Column join(Operands call) {
        OpenLists lists = call.lists(0);
        FlatColumn texts = call.values(lists);
        FlatColumn separators = call.flat(1);
        return call.scalars(call.defined(lists.validity(), separators.validity()), (out, row) -> {
            int start = lists.start(row);
            int end = start + lists.length(row);
            long separator = separators.address(row);
            long length = length(texts, start, end, Views.length(separator));
            if (length < 0 && start != end) {
                out.setNull();
            } else {
                write(texts, start, end, separator, out.reserve(Math.max(length, 0) + Views.length(separator)));
                out.commit((int) Math.max(length, 0));
            }
        });
    }

    /** -1 if nothing is joined. */
    private static long length(FlatColumn texts, int start, int end, long separator) {
        long length = -1;
        for (int element = start; element != end; element++) {
            if (!texts.isNull(element)) {
                length += (length < 0 ? 1 : separator) + Views.length(texts.address(element));
            }
        }
        return length;
    }

    /** Writes a separator after the last element too, which is then not kept. */
    private static void write(FlatColumn texts, int start, int end, long separator, long to) {
        long at = to;
        for (int element = start; element != end; element++) {
            if (!texts.isNull(element)) {
                at = Views.copyPadded(separator, Views.copyPadded(texts.address(element), at));
            }
        }
    }
}

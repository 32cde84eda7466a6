package dev.gatun.function.list;

import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.OpenLists;
import dev.gatun.column.Selection;
import dev.gatun.function.nested.EndToEnd;
import dev.gatun.key.Normal;
import dev.gatun.memory.Raw;
import java.util.List;
import java.util.function.LongBinaryOperator;

/** The functions that pick a list's elements by their positions. */
public final class Slices {
    private Slices() {}

    /** From a first position to a last one, by a step. A negative position counts from the end. */
    public static Column slice(Operands call) {
        OpenLists lists = call.lists(0);
        FlatColumn firsts = call.flat(1);
        FlatColumn lasts = call.flat(2);
        FlatColumn steps = call.flat(3);
        Picks picks = new Picks(call, lists.child());
        Selection defined = call.defined(lists.validity(), firsts.validity(), lasts.validity(), steps.validity());
        return picks.lists(defined, row -> {
            int step = Math.clamp(Raw.getLong(steps.address(row)), -Integer.MAX_VALUE, Integer.MAX_VALUE);
            int length = lists.length(row);
            if (length == 0) {
                return;
            }
            if (step == 0) {
                throw call.invalid("cannot take a step of zero");
            }
            long low = Raw.getLong((step > 0 ? firsts : lasts).address(row));
            long high = Raw.getLong((step > 0 ? lasts : firsts).address(row));
            int start = Math.clamp(low < 0 ? length + low : low - 1, 0, length);
            int end = Math.clamp(high < 0 ? length + high + 1 : high, start, length);
            int count = step == 1 ? end - start : Math.ceilDiv(end - start, Math.abs(step));
            picks.addRun(lists.start(row) + (step > 0 ? start : end - 1), count, step);
        });
    }

    /** The elements at a list of positions. */
    public static Column select(Operands call) {
        return pickBy(call, (value, _) -> value);
    }

    /** The elements at which a list of booleans is true. */
    public static Column where(Operands call) {
        return pickBy(call, (value, index) -> value == 0 ? Long.MIN_VALUE : index + 1);
    }

    /** @param position for a value of the second list and its index; for a boolean, the least long picks nothing */
    private static Column pickBy(Operands call, LongBinaryOperator position) {
        OpenLists lists = call.lists(0);
        OpenLists choices = call.lists(1);
        FlatColumn values = call.values(choices);
        Picks picks = new Picks(call, lists.child());
        return picks.lists(call.defined(lists.validity(), choices.validity()), row -> {
            int start = choices.start(row);
            for (int index = 0, count = choices.length(row); index < count; index++) {
                if (values.isNull(start + index)) {
                    throw call.invalid("cannot take a NULL in its second list");
                }
                long at = position.applyAsLong(Normal.read(values.layout(), values.address(), start + index), index);
                if (at >= 1 && at <= lists.length(row)) {
                    picks.add(lists.start(row) + (int) at - 1);
                } else if (at != Long.MIN_VALUE || values.layout() != Layout.BIT) {
                    picks.addNulls(1);
                }
            }
        });
    }

    /** Cuts a list to a length, or pads it with the third argument. A null length is 0. */
    public static Column resize(Operands call) {
        OpenLists lists = call.lists(0);
        FlatColumn lengths = call.flat(1);
        FlatColumn values = call.values(lists);
        Picks picks = new Picks(call, EndToEnd.of(values.type(), List.of(values, call.flat(2)), call.scratch()));
        return picks.lists(call.defined(lists.validity()), row -> {
            long length = lengths.isNull(row) ? 0 : Raw.getLong(lengths.address(row));
            if (length < 0) {
                throw call.invalid("cannot take the length " + length);
            }
            long kept = Math.min(length, lists.length(row));
            picks.addRun(lists.start(row), kept, 1);
            picks.addRun(values.size() + row, length - kept, 0);
        });
    }
}

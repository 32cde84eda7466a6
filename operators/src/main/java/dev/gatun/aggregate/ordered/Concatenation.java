package dev.gatun.aggregate.ordered;

import dev.gatun.aggregate.Place;
import dev.gatun.aggregate.holistic.GroupLists;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Output;
import dev.gatun.column.Views;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.type.PrimitiveType;
import java.util.List;

/** Joins each group's strings. */
final class Concatenation extends Collector {
    private final byte[] separator;
    private final int view;

    Concatenation(Place place, byte[] separator) {
        super(place, true);
        this.separator = separator;
        this.view = records.offset(column);
    }

    @Override
    Column finish(GroupLists lists, Retained owner, Run run, Scratch scratch) {
        Output out = new Output(FlatColumn.allocate(PrimitiveType.VARCHAR, lists.groups(), scratch), scratch);
        long between = scratch.allocate(separator.length).address();
        Raw.putBytes(between, separator);
        for (int group = 0; group < lists.groups(); group++) {
            out.moveTo(group);
            if (lists.size(group) == 0) {
                out.setNull();
            } else {
                long length = length(lists.itemsOf(group), lists.size(group));
                join(lists.itemsOf(group), lists.size(group), between, out.reserve(length));
                out.commit((int) length);
            }
        }
        return out.finish(null, List.of());
    }

    private long length(long items, int count) {
        long length = (long) separator.length * (count - 1);
        for (int i = 0; i < count; i++) {
            length += Views.length(Raw.getLong(items + 8L * i) + view);
        }
        return length;
    }

    /** Short strings are written in whole words, since there is padding after the result. */
    private void join(long items, int count, long between, long to) {
        long next = to;
        for (int i = 0; i < count; i++) {
            if (i > 0 && separator.length <= 8) {
                Raw.putLong(next, Raw.getLong(between));
            } else if (i > 0) {
                Raw.copy(between, next, separator.length);
            }
            next += i > 0 ? separator.length : 0;
            long string = Raw.getLong(items + 8L * i) + view;
            int length = Views.length(string);
            if (length <= Views.MAX_INLINE) {
                Raw.putInt(next, Raw.getInt(string + 4));
                Raw.putLong(next + 4, Raw.getLong(string + 8));
            } else {
                Raw.copy(Views.bytes(string), next, length);
            }
            next += length;
        }
    }
}

package dev.gatun.aggregate.ordered;

import dev.gatun.aggregate.Accumulators;
import dev.gatun.aggregate.Place;
import dev.gatun.aggregate.StateMemory;
import dev.gatun.aggregate.holistic.GroupLists;
import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Layout;
import dev.gatun.column.ListColumn;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.type.ListType;

/**
 * Lists each group's values. Where the input gives the order, a batch's many rows of one group are kept as a
 * <em>stretch</em>: their number, values and validity. One record stands for them all, a null that holds its address.
 */
final class Listing extends Collector {
    private static final int SHORTEST_STRETCH = 64;
    private static final int VALUES = 8;

    private final ListType type;
    private final Layout layout;
    private final int value;

    Listing(Place place, ListType type) {
        super(place, false);
        this.type = type;
        this.layout = Layout.of(type.element());
        this.value = records.offset(column);
    }

    @Override
    public void updateOne(Batch batch, Selection selection, long group, StateMemory memory, Scratch scratch) {
        if (!keepsStretches() || selection.count() < SHORTEST_STRETCH) {
            super.updateOne(batch, selection, group, memory, scratch);
            return;
        }
        FlatColumn values = batch.flat(column);
        long stretch = keep(
                selection.isAll() ? values : Flatten.take(values, selection.rows(), selection.count(), scratch),
                memory);
        Accumulators.Position position = records.position(batch);
        long record = rope.append(group + offset, memory);
        Records.setPosition(record, position.chunk(), position.row(Selection.rowOrIndex(selection.rowsUnlessAll(), 0)));
        records.putUnderNull(record, stretch);
    }

    @Override
    Column finish(GroupLists lists, Retained owner, Run run, Scratch scratch) {
        FlatColumn items = records.unpack(column, lists.items(), lists.total(), owner, scratch);
        if (!keepsStretches() || items.validity() == null) {
            return lists.toColumn(type, items, scratch);
        }
        GroupLists whole = GroupLists.measure(lists.groups(), group -> size(lists, items, group), scratch);
        if (whole.total() == lists.total()) {
            return lists.toColumn(type, items, scratch);
        }
        FlatColumn values = expand(lists, items, whole.total(), run, scratch);
        return whole.toColumn(type, layout == Layout.VIEW ? values.withStrings(owner) : values, scratch);
    }

    private boolean keepsStretches() {
        return !records.hasKeys() && layout != Layout.BIT;
    }

    private long keep(FlatColumn values, StateMemory memory) {
        int count = values.size();
        long stretch = memory.allocate(VALUES + layout.bytes(count) + Bits.bytes(count));
        Raw.putInt(stretch, count);
        Raw.copy(values.address(), stretch + VALUES, layout.bytes(count));
        Buffer validity = values.validity();
        if (validity == null) {
            Raw.fill(validity(stretch), Bits.bytes(count), (byte) -1);
        } else {
            Bits.copy(validity.address(), 0, validity(stretch), 0, count);
        }
        for (int i = 0; layout == Layout.VIEW && i < count; i++) {
            if (Bits.get(validity(stretch), i)) {
                Views.own(stretch + VALUES + (long) Views.BYTES * i, memory.strings());
            }
        }
        return stretch;
    }

    private int size(GroupLists lists, FlatColumn items, int group) {
        long size = 0;
        for (int item = lists.start(group), end = lists.start(group + 1); item != end; item++) {
            long stretch = stretch(lists, items, item);
            size += stretch == 0 ? 1 : Raw.getInt(stretch);
        }
        return ListColumn.offset(size);
    }

    private FlatColumn expand(GroupLists lists, FlatColumn items, int total, Run run, Scratch scratch) {
        FlatColumn values = FlatColumn.allocate(type.element(), total, scratch);
        Buffer validity = scratch.allocate(Bits.bytes(total));
        for (int item = 0, row = 0; item < lists.total(); item++) {
            long stretch = stretch(lists, items, item);
            if (stretch == 0) {
                Raw.copy(items.address(item), values.address(row), layout.width());
                Bits.set(validity.address(), row++, !items.isNull(item));
            } else {
                run.checkAlive();
                int count = Raw.getInt(stretch);
                Raw.copy(stretch + VALUES, values.address(row), layout.bytes(count));
                Bits.copy(validity(stretch), 0, validity.address(), row, count);
                row += count;
            }
        }
        return values.withValidity(Bits.count(validity.address(), total) == total ? null : validity);
    }

    /** The one that an item stands for, or 0. */
    private long stretch(GroupLists lists, FlatColumn items, int item) {
        return items.isNull(item) ? Raw.getLong(lists.item(item) + value) : 0;
    }

    private long validity(long stretch) {
        return stretch + VALUES + layout.bytes(Raw.getInt(stretch));
    }
}

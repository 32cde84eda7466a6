package dev.gatun.aggregate;

import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.type.DecimalType;

/** The sum of booleans. State: the count of those that are true, and a seen byte. */
final class TrueCount extends Accumulator {
    private static final int SEEN = 8;

    TrueCount(Place place) {
        super(place);
    }

    @Override
    public int stateBytes() {
        return 16;
    }

    @Override
    public void update(Batch batch, Selection selection, long groups, StateMemory memory, Scratch scratch) {
        Selection defined = defined(batch, selection, scratch);
        long bits = batch.flat(column).address();
        long rows = defined.rowsUnlessAll();
        for (int i = 0; i < defined.count(); i++) {
            int row = Selection.rowOrIndex(rows, i);
            add(state(groups, row), Bits.bit(bits, row), 1);
        }
    }

    @Override
    public void updateOne(Batch batch, Selection selection, long group, StateMemory memory, Scratch scratch) {
        Selection defined = defined(batch, selection, scratch);
        add(group + offset, defined.and(batch.flat(column).data(), scratch).count(), defined.isEmpty() ? 0 : 1);
    }

    @Override
    public void merge(long targets, long sources, int count, StateMemory memory) {
        for (int i = 0; i < count; i++) {
            add(state(targets, i), Raw.getLong(state(sources, i)), Raw.getLong(state(sources, i) + SEEN));
        }
    }

    @Override
    public FlatColumn result(long groups, int count, Retained owner, Run run, Scratch scratch) {
        Buffer counts = scratch.allocate(8L * count);
        for (int i = 0; i < count; i++) {
            Raw.putLong(counts.address() + 8L * i, Raw.getLong(state(groups, i)));
        }
        return nullUnlessSeen(
                new FlatColumn(DecimalType.WIDEST_INTEGER, Layout.I64, count, counts, null), groups, SEEN, scratch);
    }

    private static void add(long state, long count, long seen) {
        Raw.putLong(state, Raw.getLong(state) + count);
        Raw.putLong(state + SEEN, Raw.getLong(state + SEEN) | seen);
    }
}

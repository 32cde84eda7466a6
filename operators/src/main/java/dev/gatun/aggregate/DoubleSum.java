package dev.gatun.aggregate;

import dev.gatun.column.Batch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.kernel.Kernels;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.type.PrimitiveType;

/** The sum of doubles, added in no defined order. State: the sum and a seen byte. */
final class DoubleSum extends Accumulator {
    private static final int SEEN = 8;

    DoubleSum(Place place) {
        super(place);
    }

    @Override
    public int stateBytes() {
        return 16;
    }

    @Override
    public void update(Batch batch, Selection selection, long groups, StateMemory memory, Scratch scratch) {
        Selection defined = defined(batch, selection, scratch);
        addRows(batch.flat(column).address(), defined.rowsUnlessAll(), defined.count(), groups);
    }

    @Override
    public void updateOne(Batch batch, Selection selection, long group, StateMemory memory, Scratch scratch) {
        Selection defined = defined(batch, selection, scratch);
        if (!defined.isEmpty()) {
            long values = batch.flat(column).address();
            add(
                    group + offset,
                    Kernels.sumDoubles(values, defined.bitmap().address(), defined.size(), defined.count()));
        }
    }

    @Override
    public void merge(long targets, long sources, int count, StateMemory memory) {
        for (int i = 0; i < count; i++) {
            long source = state(sources, i);
            if (Raw.getByte(source + SEEN) != 0) {
                add(state(targets, i), Raw.getDouble(source));
            }
        }
    }

    @Override
    public FlatColumn result(long groups, int count, Retained owner, Run run, Scratch scratch) {
        FlatColumn sums = FlatColumn.allocate(PrimitiveType.DOUBLE, count, scratch);
        for (int i = 0; i < count; i++) {
            Raw.putDouble(sums.address(i), Raw.getDouble(state(groups, i)));
        }
        return nullUnlessSeen(sums, groups, SEEN, scratch);
    }

    private void addRows(long values, long rows, int count, long groups) {
        for (int i = 0; i < count; i++) {
            int row = Selection.rowOrIndex(rows, i);
            add(state(groups, row), Raw.getDouble(values + 8L * row));
        }
    }

    private static void add(long state, double value) {
        Raw.putDouble(state, Raw.getDouble(state) + value);
        Raw.putByte(state + SEEN, (byte) 1);
    }
}

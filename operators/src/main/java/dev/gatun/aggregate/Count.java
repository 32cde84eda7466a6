package dev.gatun.aggregate;

import dev.gatun.column.Batch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.type.PrimitiveType;
import org.jspecify.annotations.Nullable;

/** Counts rows, or the rows where a column is null. State: the count. */
final class Count extends Accumulator {
    private final boolean onlyNulls;

    Count(Place place, boolean onlyNulls) {
        super(place);
        this.onlyNulls = onlyNulls;
    }

    @Override
    public int stateBytes() {
        return 8;
    }

    @Override
    public void update(Batch batch, Selection selection, long groups, StateMemory memory, Scratch scratch) {
        Selection counted = counted(batch, selection, scratch);
        if (counted != null) {
            increment(counted.rowsUnlessAll(), counted.count(), groups);
        }
    }

    @Override
    public void updateOne(Batch batch, Selection selection, long group, StateMemory memory, Scratch scratch) {
        Selection counted = counted(batch, selection, scratch);
        add(group + offset, counted == null ? 0 : counted.count());
    }

    @Override
    public void merge(long targets, long sources, int count, StateMemory memory) {
        for (int i = 0; i < count; i++) {
            add(state(targets, i), Raw.getLong(state(sources, i)));
        }
    }

    @Override
    public FlatColumn result(long groups, int count, Retained owner, Run run, Scratch scratch) {
        FlatColumn counts = FlatColumn.allocate(PrimitiveType.BIGINT, count, scratch);
        long to = counts.address();
        for (int i = 0; i < count; i++) {
            Raw.putLong(to + 8L * i, Raw.getLong(state(groups, i)));
        }
        return counts;
    }

    private @Nullable Selection counted(Batch batch, Selection selection, Scratch scratch) {
        if (!onlyNulls) {
            return selection;
        }
        Buffer validity = validity(batch, column);
        return validity == null ? null : selection.andNot(validity, scratch);
    }

    private void increment(long rows, int count, long groups) {
        for (int i = 0; i < count; i++) {
            add(state(groups, Selection.rowOrIndex(rows, i)), 1);
        }
    }

    private static void add(long state, long amount) {
        Raw.putLong(state, Raw.getLong(state) + amount);
    }
}

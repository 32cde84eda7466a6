package dev.gatun.aggregate;

import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.DictionaryColumn;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Nested;
import dev.gatun.column.Selection;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.row.RowFlags;
import org.jspecify.annotations.Nullable;

/**
 * One aggregate's state, at a fixed offset in each group's row, and the loops over it. All zeros is the state of no
 * rows. Holds nothing else, so all tasks share it.
 */
public abstract class Accumulator {
    /** The column of the input batch that holds the first argument. */
    protected final int column;

    protected final int offset;

    protected Accumulator(Place place) {
        this.column = place.arguments().isEmpty() ? -1 : place.arguments().getFirst();
        this.offset = place.offset();
    }

    /** A multiple of 8. */
    public abstract int stateBytes();

    /** Adds each selected row to the group whose address is at that row of {@code groups}. */
    public abstract void update(Batch batch, Selection selection, long groups, StateMemory memory, Scratch scratch);

    /** Adds the rows of a part of the batch to one group. Overridden where a reduction can do it. */
    public void updateOne(Batch batch, Selection selection, long group, StateMemory memory, Scratch scratch) {
        long groups = scratch.allocate(8L * batch.size()).address();
        Raw.putLong(groups, group);
        Flatten.copyRows(Long.BYTES, groups, true, selection, groups);
        update(batch, selection, groups, memory, scratch);
    }

    /**
     * Adds each group of the list {@code sources} to the one at the same place in {@code targets}, in the lists' order.
     * A source stays whole and may be merged into others too. Its targets may share its memory, so it must not be
     * updated while they are in use.
     */
    public abstract void merge(long targets, long sources, int count, StateMemory memory);

    /** The results of a list of groups, which stay as they are. {@code owner} holds their memory. */
    public abstract Column result(long groups, int count, Retained owner, Run run, Scratch scratch);

    /** Where a state has the address of memory that most updates use, or 0 there. Negative if it has no such place. */
    protected int pointerAt() {
        return -1;
    }

    /**
     * Loads what an update will. An update that branches on its state waits for one cache miss after another, but these
     * loads overlap. Returns their sum, which the caller must keep lest they be optimised away.
     */
    protected final long prefetch(long rows, int count, long groups) {
        long sum = 0;
        int last = stateBytes() - 8;
        for (int i = 0; i < count; i++) {
            long state = state(groups, Selection.rowOrIndex(rows, i));
            sum += Raw.getLong(state) + Raw.getLong(state + last);
        }
        int pointerAt = pointerAt();
        for (int i = 0; i < (pointerAt < 0 ? 0 : count); i++) {
            long state = state(groups, Selection.rowOrIndex(rows, i));
            long pointer = Raw.getLong(state + pointerAt);
            sum += Raw.getLong(pointer | (state & ((pointer - 1) >> 63)));
        }
        return sum;
    }

    /** The state of the group at {@code index} of a list of addresses. */
    protected final long state(long groups, int index) {
        return Raw.getLong(groups + 8L * index) + offset;
    }

    /** The selected rows whose value is not null. */
    protected final Selection defined(Batch batch, Selection selection, Scratch scratch) {
        return selection.and(stored(batch).validity(), scratch);
    }

    /** Where a column is not null, found without decoding it if that can be done. */
    protected static @Nullable Buffer validity(Batch batch, int column) {
        Column values = batch.column(column);
        if (values instanceof DictionaryColumn(FlatColumn codes, FlatColumn entries) && entries.validity() == null) {
            return codes.validity();
        }
        return Nested.validity(Nested.hasValidity(values) ? values : batch.flat(column));
    }

    /** The column flat: as it is stored if that is an integer of up to 64 bits, and otherwise in lane form. */
    protected final FlatColumn stored(Batch batch) {
        return batch.column(column) instanceof FlatColumn flat && flat.layout().fitsLong() ? flat : batch.flat(column);
    }

    /** Makes null the results of groups whose byte at {@code seenAt} in the state is even. */
    protected final FlatColumn nullUnlessSeen(FlatColumn results, long groups, int seenAt, Scratch scratch) {
        return results.withValidity(RowFlags.validity(groups, results.size(), 8 * (offset + seenAt), true, scratch));
    }
}

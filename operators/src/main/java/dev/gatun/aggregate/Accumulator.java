package dev.gatun.aggregate;

import dev.gatun.column.Batch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Selection;
import dev.gatun.memory.Heap;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.row.RowFlags;
import dev.gatun.type.Lane;
import dev.gatun.type.Type;

/**
 * One aggregate's state, at a fixed offset in each group's row, and the loops over it. All zeros is the state of no
 * rows. Holds nothing else, so all tasks share it.
 */
abstract class Accumulator {
    /** The column of the input batch that is aggregated. */
    final int column;

    final int offset;

    Accumulator(int column, int offset) {
        this.column = column;
        this.offset = offset;
    }

    static Accumulator of(AggregateCall call, int column, int offset) {
        Type type = call.type();
        Lane lane = call.argument() == null ? Lane.LONG : call.argument().type().lane();
        boolean wide = lane == Lane.INT128 || lane == Lane.VIEW;
        boolean greatest = call.function() == AggregateFunction.MAX;
        return switch (call.function()) {
            case COUNT_ROWS -> new Count(column, offset, false);
            case COUNT_NULLS -> new Count(column, offset, true);
            case SUM ->
                lane == Lane.DOUBLE
                        ? new DoubleSum(column, offset)
                        : wide ? new WideSum(column, offset, type) : new LongSum(column, offset, type);
            case MIN, MAX ->
                wide ? new WideExtreme(column, offset, type, greatest) : new Extreme(column, offset, type, greatest);
        };
    }

    /** A multiple of 8. */
    abstract int stateBytes();

    /** Adds each selected row to the group whose address is at that row of {@code groups}. */
    abstract void update(Batch batch, Selection selection, long groups, Heap strings, Scratch scratch);

    /** Adds the rows of a part of the batch to one group. Overridden where a SIMD reduction can do it. */
    void updateOne(Batch batch, Selection selection, long group, Heap strings, Scratch scratch) {
        long groups = scratch.allocate(8L * batch.size()).address();
        Raw.putLong(groups, group);
        Flatten.copyRows(Long.BYTES, groups, true, selection, groups);
        update(batch, selection, groups, strings, scratch);
    }

    /** Adds each group of the list {@code sources} to the one at the same place in {@code targets}. */
    abstract void merge(long targets, long sources, int count);

    /** The results of a list of groups. */
    abstract FlatColumn result(long groups, int count, Scratch scratch);

    /** The state of the group at {@code index} of a list of addresses. */
    final long state(long groups, int index) {
        return Raw.getLong(groups + 8L * index) + offset;
    }

    /** The selected rows whose value is not null. */
    final Selection defined(Batch batch, Selection selection, Scratch scratch) {
        return selection.and(stored(batch).validity(), scratch);
    }

    /** The column flat: as it is stored if that is an integer of up to 64 bits, and otherwise in lane form. */
    final FlatColumn stored(Batch batch) {
        return batch.column(column) instanceof FlatColumn flat && flat.layout().fitsLong() ? flat : batch.flat(column);
    }

    /** Makes null the results of groups whose byte at {@code seenAt} in the state is 0. */
    final FlatColumn nullUnlessSeen(FlatColumn results, long groups, int seenAt, Scratch scratch) {
        return results.withValidity(RowFlags.validity(groups, results.size(), 8 * (offset + seenAt), true, scratch));
    }
}

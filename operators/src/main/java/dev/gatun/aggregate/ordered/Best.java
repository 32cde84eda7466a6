package dev.gatun.aggregate.ordered;

import dev.gatun.aggregate.Accumulators;
import dev.gatun.aggregate.Place;
import dev.gatun.aggregate.StateMemory;
import dev.gatun.aggregate.StringRoom;
import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;

/** Keeps the one row that comes first. State: its rank, a seen byte, and its record with rooms. */
final class Best extends Picker {
    private static final int SEEN = 8;

    private static final int RECORD = 16;

    Best(Place place, Pick pick) {
        super(place, pick);
    }

    @Override
    public int stateBytes() {
        return RECORD + records.bytesWithRooms();
    }

    @Override
    public void update(Batch batch, Selection selection, long groups, StateMemory memory, Scratch scratch) {
        Selection counted = counted(batch, selection, scratch);
        long candidates = scratch.allocate(4L * counted.count()).address();
        int count;
        if (records.hasKeys()) {
            long ranks = ranks(batch, counted, scratch);
            count = raiseBars(ranks, counted.rowsUnlessAll(), counted.count(), groups, candidates);
            count = reaching(ranks, candidates, count, groups, candidates);
        } else {
            count = outermost(records.position(batch), counted.rowsUnlessAll(), counted.count(), groups, candidates);
            candidates += firstKey.descending() ? 4L * (counted.count() - count) : 0;
        }
        if (count > 0) {
            prefetchStrings(candidates, count, groups, scratch);
            takeAll(candidates, count, groups, records.pack(batch, candidates, count, scratch), memory);
        }
    }

    @Override
    public void updateOne(Batch batch, Selection selection, long group, StateMemory memory, Scratch scratch) {
        Selection counted = counted(batch, selection, scratch);
        if (counted.isEmpty()) {
            return;
        }
        long state = group + offset;
        long candidates;
        int count = 1;
        if (records.hasKeys()) {
            candidates = scratch.allocate(4L * counted.count()).address();
            count = raiseBar(
                    ranks(batch, counted, scratch), counted.rowsUnlessAll(), counted.count(), state, candidates);
        } else {
            candidates = counted.rows() + (firstKey.descending() ? 4L * (counted.count() - 1) : 0);
        }
        long packed = count == 0 ? 0 : records.pack(batch, candidates, count, scratch);
        for (int i = 0; i < count; i++) {
            take(state, packed + (long) records.bytes * i, memory);
        }
    }

    @Override
    public void merge(long targets, long sources, int count, StateMemory memory) {
        for (int i = 0; i < count; i++) {
            long target = state(targets, i);
            long source = state(sources, i);
            if (Raw.getByte(source + SEEN) != 0 && bar(source) >= bar(target) && offer(target, source + RECORD)) {
                setBar(target, bar(source));
            }
        }
    }

    @Override
    public Column result(long groups, int count, Retained owner, Run run, Scratch scratch) {
        long kept = scratch.allocate(8L * count).address();
        for (int i = 0; i < count; i++) {
            Raw.putLong(kept + 8L * i, state(groups, i) + RECORD);
        }
        FlatColumn values = records.unpack(column, kept, count, owner, scratch);
        prefetchStrings(0, count, groups, scratch);
        Buffer seen = nullUnlessSeen(values, groups, SEEN, scratch).validity();
        return values.withValidity(Bits.bothValid(values.validity(), seen, count, scratch));
    }

    /** Raises each bar to its group's greatest rank, and lists the rows that reached it as it rose. */
    private int raiseBars(long ranks, long rows, int count, long groups, long to) {
        int found = 0;
        for (int i = 0; i < count; i++) {
            int row = Selection.rowOrIndex(rows, i);
            long rank = Raw.getLong(ranks + 8L * row);
            if (rank >= bar(state(groups, row))) {
                setBar(state(groups, row), rank);
                Raw.putInt(to + 4L * found++, row);
            }
        }
        return found;
    }

    /** The same for one group. Lists only the rows that reach the bar in the end. */
    private static int raiseBar(long ranks, long rows, int count, long state, long to) {
        long bar = bar(state);
        int found = 0;
        for (int i = 0; i < count; i++) {
            int row = Selection.rowOrIndex(rows, i);
            long rank = Raw.getLong(ranks + 8L * row);
            if (rank >= bar) {
                found = rank > bar ? 0 : found;
                bar = rank;
                Raw.putInt(to + 4L * found++, row);
            }
        }
        setBar(state, bar);
        return found;
    }

    /**
     * Lists in ascending order the rows that are their groups' first so far; or their last, which then end where
     * {@code count} would. Each leaves its position in the state, which rules out the rows after it.
     */
    private int outermost(Accumulators.Position position, long rows, int count, long groups, long to) {
        boolean last = firstKey.descending();
        int found = 0;
        for (int i = 0; i < count; i++) {
            int row = Selection.rowOrIndex(rows, last ? count - 1 - i : i);
            long state = state(groups, row);
            long place = position.row(row);
            if (Raw.getByte(state + SEEN) == 0 || Records.isEarlier(state + RECORD, position.chunk(), place) == last) {
                Raw.putByte(state + SEEN, (byte) 1);
                Records.setPosition(state + RECORD, position.chunk(), place);
                Raw.putInt(to + 4L * (last ? count - 1 - found : found), row);
                found++;
            }
        }
        return found;
    }

    /** The groups' strings lie in no order, and their cache misses overlap only in a loop without branches. */
    private void prefetchStrings(long rows, int count, long groups, Scratch scratch) {
        if (records.bytesWithRooms() == records.bytes) {
            return;
        }
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += StringRoom.prefetch(state(groups, Selection.rowOrIndex(rows, i)) + RECORD + records.bytes);
        }
        // Stored, lest the loads be optimised away.
        Raw.putLong(scratch.allocate(Long.BYTES).address(), sum);
    }

    private void takeAll(long rows, int count, long groups, long packed, StateMemory memory) {
        for (int i = 0; i < count; i++) {
            long state = state(groups, Selection.row(rows, i));
            long record = packed + (long) records.bytes * i;
            if (records.hasKeys()) {
                take(state, record, memory);
            } else {
                records.copy(record, state + RECORD);
                records.ownInRooms(state + RECORD, memory);
            }
        }
    }

    private void take(long state, long record, StateMemory memory) {
        if (offer(state, record)) {
            records.ownInRooms(state + RECORD, memory);
        }
    }

    /** Keeps the record if it comes earlier, and says so. */
    private boolean offer(long state, long record) {
        if (Raw.getByte(state + SEEN) != 0 && records.compare(record, state + RECORD) > 0) {
            return false;
        }
        records.copy(record, state + RECORD);
        Raw.putByte(state + SEEN, (byte) 1);
        return true;
    }
}

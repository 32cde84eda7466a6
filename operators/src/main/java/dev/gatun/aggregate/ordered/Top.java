package dev.gatun.aggregate.ordered;

import dev.gatun.aggregate.Place;
import dev.gatun.aggregate.StateMemory;
import dev.gatun.aggregate.holistic.GroupLists;
import dev.gatun.column.Batch;
import dev.gatun.column.Column;
import dev.gatun.column.Selection;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.row.WideOrder;
import dev.gatun.type.ListType;

/**
 * Keeps the first few rows, in a binary heap with the last of them on top. An entry is a rank and the address of a
 * record with rooms. State: the top's rank once the heap is full, and the heap's address, size and capacity, and
 * room for a heap of one entry and its record.
 */
final class Top extends Picker {
    private static final int HEAP = 8;
    private static final int SIZE = 16;
    private static final int CAPACITY = 20;
    private static final int FIRST_ENTRY = 24;

    /** Heaps of up to this many are sorted by insertion, which needs no look at most records. */
    private static final int MOST_INSERTED = 16;

    private final int wanted;
    private final ListType type;

    Top(Place place, Pick pick) {
        super(place, pick);
        this.wanted = pick.count();
        this.type = (ListType) pick.resultType(place.argumentTypes());
    }

    @Override
    public int stateBytes() {
        return FIRST_ENTRY + 16 + records.bytesWithRooms();
    }

    @Override
    protected int pointerAt() {
        return HEAP;
    }

    @Override
    public void update(Batch batch, Selection selection, long groups, StateMemory memory, Scratch scratch) {
        Selection counted = counted(batch, selection, scratch);
        long ranks = ranks(batch, counted, scratch);
        long candidates = scratch.allocate(4L * counted.count()).address();
        int count = reaching(ranks, counted.rowsUnlessAll(), counted.count(), groups, candidates);
        long packed = count == 0 ? 0 : records.pack(batch, candidates, count, scratch);
        // Where the keys improve along the input, the last rows are the ones that stay.
        boolean backward = count > 1
                && Raw.getLong(ranks + 8L * Selection.row(candidates, count - 1))
                        > Raw.getLong(ranks + 8L * Selection.row(candidates, 0));
        for (int i = 0; i < count; i++) {
            int index = backward ? count - 1 - i : i;
            int row = Selection.row(candidates, index);
            long kept = offer(
                    state(groups, row), Raw.getLong(ranks + 8L * row), packed + (long) records.bytes * index, memory);
            if (kept != 0) {
                records.ownInRooms(kept, memory);
            }
        }
    }

    @Override
    public void merge(long targets, long sources, int count, StateMemory memory) {
        for (int i = 0; i < count; i++) {
            long source = state(sources, i);
            for (int index = 0; index < size(source); index++) {
                long entry = entry(source, index);
                offer(state(targets, i), Raw.getLong(entry), Raw.getLong(entry + 8), memory);
            }
        }
    }

    @Override
    public Column result(long groups, int count, Retained owner, Run run, Scratch scratch) {
        GroupLists lists = GroupLists.allocate(count, group -> size(state(groups, group)), scratch);
        long spare = scratch.allocate(16L * MOST_INSERTED).address();
        // Stored, lest the loads be optimised away.
        Raw.putLong(spare, prefetch(0, count, groups));
        for (int group = 0; group < count; group++) {
            long entries = entry(state(groups, group), 0);
            int size = lists.size(group);
            if (wanted <= MOST_INSERTED) {
                sortInto(spare, entries, size);
                entries = spare;
            }
            for (int index = 0; index < size; index++) {
                Raw.putLong(lists.itemsOf(group) + 8L * index, Raw.getLong(entries + 16L * index + 8));
            }
        }
        GroupLists sorted = wanted <= MOST_INSERTED ? lists : records.sorted(lists, owner, run, scratch);
        return sorted.toColumn(type, records.unpack(column, sorted.items(), sorted.total(), owner, scratch), scratch);
    }

    private void sortInto(long to, long heap, int size) {
        for (int done = 0; done < size; done++) {
            long entry = heap + 16L * (size - 1 - done);
            long hole = to + 16L * done;
            for (; hole != to && isAfter(hole - 16, Raw.getLong(entry), Raw.getLong(entry + 8)); hole -= 16) {
                WideOrder.copy(hole - 16, hole);
            }
            WideOrder.copy(entry, hole);
        }
    }

    /** Keeps a copy of the record if it is among the first, and returns that or else 0. */
    private long offer(long state, long rank, long record, StateMemory memory) {
        int size = size(state);
        if (size == wanted && (rank < bar(state) || !isAfter(entry(state, 0), rank, record))) {
            return 0;
        }
        long copy = size == wanted ? Raw.getLong(entry(state, 0) + 8) : addRecord(state, memory);
        records.copy(record, copy);
        long hole = entry(state, size == wanted ? siftDown(state, rank, copy) : siftUp(state, size, rank, copy));
        Raw.putLong(hole, rank);
        Raw.putLong(hole + 8, copy);
        if (size(state) == wanted) {
            setBar(state, Raw.getLong(entry(state, 0)));
        }
        return copy;
    }

    private long addRecord(long state, StateMemory memory) {
        int size = size(state);
        Raw.putInt(state + SIZE, size + 1);
        if (size == 0) {
            Raw.putLong(state + HEAP, state + FIRST_ENTRY);
            Raw.putInt(state + CAPACITY, 1);
            return state + FIRST_ENTRY + 16;
        }
        if (size == Raw.getInt(state + CAPACITY)) {
            int capacity = Math.min(wanted, 4 * size);
            // The new entries' records follow the heap, so that a small group stays on a few cache lines.
            long heap = memory.allocate(16L * capacity + (long) records.bytesWithRooms() * (capacity - size));
            for (int index = 0; index < size; index++) {
                WideOrder.copy(entry(state, index), heap + 16L * index);
            }
            Raw.putLong(state + HEAP, heap);
            Raw.putInt(state + CAPACITY, capacity);
        }
        int capacity = Raw.getInt(state + CAPACITY);
        long record = entry(state, capacity) + (long) records.bytesWithRooms() * (capacity - 1 - size);
        for (int at = records.bytes; at != records.bytesWithRooms(); at += 8) {
            Raw.putLong(record + at, 0);
        }
        return record;
    }

    private int siftUp(long state, int from, long rank, long record) {
        int hole = from;
        for (; hole > 0 && !isAfter(entry(state, (hole - 1) / 2), rank, record); hole = (hole - 1) / 2) {
            WideOrder.copy(entry(state, (hole - 1) / 2), entry(state, hole));
        }
        return hole;
    }

    private int siftDown(long state, long rank, long record) {
        int hole = 0;
        for (int child = 1; child < wanted; child = 2 * hole + 1) {
            long left = entry(state, child);
            if (child + 1 < wanted && isAfter(left + 16, Raw.getLong(left), Raw.getLong(left + 8))) {
                child++;
            }
            if (!isAfter(entry(state, child), rank, record)) {
                break;
            }
            WideOrder.copy(entry(state, child), entry(state, hole));
            hole = child;
        }
        return hole;
    }

    private boolean isAfter(long entry, long rank, long record) {
        long own = Raw.getLong(entry);
        return own == rank ? records.compare(Raw.getLong(entry + 8), record) > 0 : own < rank;
    }

    private static int size(long state) {
        return Raw.getInt(state + SIZE);
    }

    private static long entry(long state, int index) {
        return Raw.getLong(state + HEAP) + 16L * index;
    }
}

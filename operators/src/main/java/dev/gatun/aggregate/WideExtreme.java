package dev.gatun.aggregate;

import dev.gatun.column.Batch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.row.WideOrder;
import dev.gatun.type.Lane;
import dev.gatun.type.Type;

/** The least or greatest 16-byte value. State: the value, a seen byte, and for strings a {@link StringRoom}. */
final class WideExtreme extends Accumulator {
    private static final int SEEN = 16;

    private static final int ROOM = 24;

    private final Type type;
    private final boolean views;
    private final WideOrder order;
    private final int direction;

    WideExtreme(Place place, Type type, boolean greatest) {
        super(place);
        this.type = type;
        this.views = type.lane() == Lane.VIEW;
        this.order = new WideOrder(type);
        this.direction = greatest ? 1 : -1;
    }

    @Override
    public int stateBytes() {
        return views ? 32 : 24;
    }

    @Override
    public void update(Batch batch, Selection selection, long groups, StateMemory memory, Scratch scratch) {
        Selection defined = defined(batch, selection, scratch);
        long values = batch.flat(column).address();
        long rows = defined.rowsUnlessAll();
        for (int i = 0; i < defined.count(); i++) {
            int row = Selection.rowOrIndex(rows, i);
            long state = state(groups, row);
            if (offer(state, values + 16L * row) && views) {
                StringRoom.own(state, state + ROOM, memory);
            }
        }
    }

    @Override
    public void merge(long targets, long sources, int count, StateMemory memory) {
        for (int i = 0; i < count; i++) {
            long source = state(sources, i);
            if (Raw.getByte(source + SEEN) != 0) {
                offer(state(targets, i), source);
            }
        }
    }

    @Override
    public FlatColumn result(long groups, int count, Retained owner, Run run, Scratch scratch) {
        FlatColumn results = FlatColumn.allocate(type, count, scratch);
        for (int i = 0; i < count; i++) {
            Raw.copy(state(groups, i), results.address(i), 16);
        }
        return nullUnlessSeen(views ? results.withStrings(owner) : results, groups, SEEN, scratch);
    }

    /** Keeps the value if it is better, and says so. */
    private boolean offer(long state, long value) {
        if (Raw.getByte(state + SEEN) != 0 && order.compare(value, state) * direction <= 0) {
            return false;
        }
        Raw.copy(value, state, 16);
        Raw.putByte(state + SEEN, (byte) 1);
        return true;
    }
}

package dev.gatun.aggregate;

import dev.gatun.column.Batch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.column.Views;
import dev.gatun.key.Normal;
import dev.gatun.memory.Heap;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.type.Lane;
import dev.gatun.type.PrimitiveType;
import dev.gatun.type.Type;

/**
 * The least or greatest 16-byte value. State: the value and a seen byte; for strings also the size and address of
 * room for their bytes, which is reused so that memory does not grow with the number of rows.
 */
final class WideExtreme extends Accumulator {
    private static final int SEEN = 16;
    private static final int ROOM_BYTES = 20;
    private static final int ROOM = 24;

    private final Type type;
    private final boolean views;
    private final int direction;

    WideExtreme(Place place, Type type, boolean greatest) {
        super(place);
        this.type = type;
        this.views = type.lane() == Lane.VIEW;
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
                ownString(state, memory.strings());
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
        if (Raw.getByte(state + SEEN) != 0 && compare(value, state) * direction <= 0) {
            return false;
        }
        Raw.copy(value, state, 16);
        Raw.putByte(state + SEEN, (byte) 1);
        return true;
    }

    private int compare(long left, long right) {
        if (views) {
            return Views.compare(left, right);
        }
        return type == PrimitiveType.INTERVAL
                ? Normal.compareIntervals(left, right)
                : Normal.compareInt128(left, right);
    }

    private static void ownString(long state, Heap strings) {
        int length = Views.length(state);
        if (length <= Views.MAX_INLINE) {
            return;
        }
        int room = Raw.getInt(state + ROOM_BYTES);
        if (room < length) {
            room = Math.clamp(2L * room, length, Integer.MAX_VALUE);
            Raw.putInt(state + ROOM_BYTES, room);
            Raw.putLong(state + ROOM, strings.allocate(room));
        }
        Raw.copy(Views.bytes(state), Raw.getLong(state + ROOM), length);
        Views.write(state, Raw.getLong(state + ROOM), length);
    }
}

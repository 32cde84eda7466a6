package dev.gatun.aggregate;

import dev.gatun.column.Batch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.column.Widths;
import dev.gatun.kernel.Kernels;
import dev.gatun.key.IntegerKeys;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.type.Type;

/**
 * The exact sum of integers of up to 64 bits. State: a sum that wraps, then a word whose low byte says that a value
 * was seen and whose rest counts the wraps. So the usual row costs one addition and a branch never taken.
 */
final class LongSum extends Accumulator {
    private static final int SEEN = 8;
    private static final long ONE_WRAP = 1 << 8;

    private final Type type;

    LongSum(Place place, Type type) {
        super(place);
        this.type = type;
    }

    @Override
    public int stateBytes() {
        return 16;
    }

    @Override
    public void update(Batch batch, Selection selection, long groups, StateMemory memory, Scratch scratch) {
        Selection defined = defined(batch, selection, scratch);
        FlatColumn values = IntegerKeys.of(stored(batch), defined, scratch);
        addRows(IntegerKeys.isWide(values), values.address(), defined.rowsUnlessAll(), defined.count(), groups);
    }

    @Override
    public void updateOne(Batch batch, Selection selection, long group, StateMemory memory, Scratch scratch) {
        Selection defined = defined(batch, selection, scratch);
        if (defined.isEmpty()) {
            return;
        }
        FlatColumn values = stored(batch);
        Layout layout = values.layout();
        long bitmap = defined.bitmap().address();
        long state = group + offset;
        if (Widths.fitsInt(layout)) {
            int mask = (int) Widths.mask(layout);
            add(
                    state,
                    Kernels.sumInts(layout.width(), mask, values.address(), bitmap, defined.size(), defined.count()));
        } else {
            long longs = Widths.convert(values, Layout.I64, defined, scratch).address();
            Kernels.SplitSum sum = Kernels.sumLongs(longs, bitmap, defined.size(), defined.count());
            long shifted = sum.upper() << 32;
            add(state, sum.lower());
            add(state, shifted);
            addWraps(state, (sum.upper() >> 32) - (shifted >> 63));
        }
        Raw.putByte(state + SEEN, (byte) 1);
    }

    @Override
    public void merge(long targets, long sources, int count, StateMemory memory) {
        for (int i = 0; i < count; i++) {
            long target = state(targets, i);
            long source = state(sources, i);
            long other = Raw.getLong(source + SEEN);
            Raw.putLong(target + SEEN, (Raw.getLong(target + SEEN) + (other & -ONE_WRAP)) | (other & 1));
            add(target, Raw.getLong(source));
        }
    }

    @Override
    public FlatColumn result(long groups, int count, Retained owner, Run run, Scratch scratch) {
        FlatColumn sums = FlatColumn.allocate(type, count, scratch);
        long to = sums.address();
        for (int i = 0; i < count; i++) {
            long state = state(groups, i);
            long low = Raw.getLong(state);
            Raw.putLong(to + 16L * i, low);
            Raw.putLong(to + 16L * i + 8, (Raw.getLong(state + SEEN) >> 8) + (low >> 63));
        }
        return nullUnlessSeen(sums, groups, SEEN, scratch);
    }

    private void addRows(boolean wide, long values, long rows, int count, long groups) {
        for (int i = 0; i < count; i++) {
            int row = Selection.rowOrIndex(rows, i);
            long state = state(groups, row);
            add(state, IntegerKeys.get(wide, values, row));
            Raw.putByte(state + SEEN, (byte) 1);
        }
    }

    private static void add(long state, long value) {
        long before = Raw.getLong(state);
        long after = before + value;
        Raw.putLong(state, after);
        if (((before ^ after) & (value ^ after)) < 0) {
            addWraps(state, value < 0 ? -1 : 1);
        }
    }

    private static void addWraps(long state, long wraps) {
        Raw.putLong(state + SEEN, Raw.getLong(state + SEEN) + wraps * ONE_WRAP);
    }
}

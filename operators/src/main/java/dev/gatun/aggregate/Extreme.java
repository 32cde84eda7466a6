package dev.gatun.aggregate;

import dev.gatun.column.Batch;
import dev.gatun.column.Bits;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Flatten;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.column.Widths;
import dev.gatun.kernel.Kernels;
import dev.gatun.key.Normal;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.type.Type;

/**
 * The least or greatest value of up to 64 bits. State: a <em>rank</em> and a seen byte. Ranks are normalised values,
 * inverted for a minimum so that the best is always the greatest, and stored so that zero is the worst.
 */
final class Extreme extends Accumulator {
    private static final int SEEN = 8;

    private final Type type;
    private final Layout layout;
    private final boolean greatest;
    private final long invert;

    Extreme(Place place, Type type, boolean greatest) {
        super(place);
        this.type = type;
        this.layout = Layout.of(type);
        this.greatest = greatest;
        this.invert = greatest ? 0 : -1;
    }

    @Override
    public int stateBytes() {
        return 16;
    }

    @Override
    public void update(Batch batch, Selection selection, long groups, StateMemory memory, Scratch scratch) {
        Selection defined = defined(batch, selection, scratch);
        offerRows(batch.flat(column).address(), defined.rowsUnlessAll(), defined.count(), groups);
    }

    @Override
    public void updateOne(Batch batch, Selection selection, long group, StateMemory memory, Scratch scratch) {
        FlatColumn stored = stored(batch);
        // The kernels compare signed numbers.
        FlatColumn signed = layout.fitsLong() && Widths.mask(stored.layout()) == -1 ? stored : batch.flat(column);
        FlatColumn values = Flatten.compact(signed.withValidity(null), defined(batch, selection, scratch), scratch);
        if (values.size() > 0) {
            offer(group + offset, best(values.layout().width(), values.address(), values.size()) ^ invert);
        }
    }

    @Override
    public void merge(long targets, long sources, int count, StateMemory memory) {
        for (int i = 0; i < count; i++) {
            long source = state(sources, i);
            if (Raw.getByte(source + SEEN) != 0) {
                offer(state(targets, i), rank(source));
            }
        }
    }

    @Override
    public FlatColumn result(long groups, int count, Retained owner, Run run, Scratch scratch) {
        FlatColumn results = FlatColumn.allocate(type, count, scratch);
        for (int i = 0; i < count; i++) {
            Normal.write(layout, results.address(), i, rank(state(groups, i)) ^ invert);
        }
        return nullUnlessSeen(results, groups, SEEN, scratch);
    }

    private long best(int width, long values, int count) {
        return switch (layout) {
            case BIT -> Bits.count(values, count) >= (greatest ? 1 : count) ? 1 : 0;
            case F32, F64 ->
                Normal.ofDouble(
                        greatest ? Kernels.floatsMax(width, values, count) : Kernels.floatsMin(width, values, count));
            default -> greatest ? Kernels.max(width, values, count) : Kernels.min(width, values, count);
        };
    }

    private void offerRows(long values, long rows, int count, long groups) {
        for (int i = 0; i < count; i++) {
            int row = Selection.rowOrIndex(rows, i);
            offer(state(groups, row), Normal.read(layout, values, row) ^ invert);
        }
    }

    private static void offer(long state, long rank) {
        Raw.putLong(state, Math.max(rank(state), rank) ^ Long.MIN_VALUE);
        Raw.putByte(state + SEEN, (byte) 1);
    }

    private static long rank(long state) {
        return Raw.getLong(state) ^ Long.MIN_VALUE;
    }
}

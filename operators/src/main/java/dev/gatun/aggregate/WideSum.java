package dev.gatun.aggregate;

import dev.gatun.column.Batch;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Selection;
import dev.gatun.column.Values;
import dev.gatun.error.ErrorCode;
import dev.gatun.error.GatunException;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Retained;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.type.DecimalType;
import dev.gatun.type.Type;
import java.math.BigInteger;

/**
 * The exact sum of 128-bit integers. State: three words, low first, and a seen byte. The third word lets a running
 * sum leave 38 digits and come back, so that the answer does not depend on the order of the rows.
 */
final class WideSum extends Accumulator {
    private static final int SEEN = 24;
    private static final BigInteger LIMIT = BigInteger.TEN.pow(DecimalType.MAX_PRECISION);
    private static final long SURELY_FITS = LIMIT.shiftRight(Long.SIZE).longValueExact() - 1;

    private final Type type;

    WideSum(Place place, Type type) {
        super(place);
        this.type = type;
    }

    @Override
    public int stateBytes() {
        return 32;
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
            reduce(batch.flat(column).address(), defined.rowsUnlessAll(), defined.count(), group + offset);
        }
    }

    @Override
    public void merge(long targets, long sources, int count, StateMemory memory) {
        for (int i = 0; i < count; i++) {
            long target = state(targets, i);
            long source = state(sources, i);
            add(target, Raw.getLong(source + 16), Raw.getLong(source + 8), Raw.getLong(source));
            Raw.putByte(target + SEEN, (byte) (Raw.getByte(target + SEEN) | Raw.getByte(source + SEEN)));
        }
    }

    @Override
    public FlatColumn result(long groups, int count, Retained owner, Run run, Scratch scratch) {
        FlatColumn sums = FlatColumn.allocate(type, count, scratch);
        for (int i = 0; i < count; i++) {
            long state = state(groups, i);
            long low = Raw.getLong(state);
            long high = Raw.getLong(state + 8);
            boolean large = high > SURELY_FITS || high < -SURELY_FITS;
            if (Raw.getLong(state + 16) != high >> 63
                    || (large && Values.toBigInteger(high, low).abs().compareTo(LIMIT) >= 0)) {
                throw new GatunException(ErrorCode.OVERFLOW, "overflow in sum: the result does not fit " + type);
            }
            Raw.putLong(sums.address(i), low);
            Raw.putLong(sums.address(i) + 8, high);
        }
        return nullUnlessSeen(sums, groups, SEEN, scratch);
    }

    private void addRows(long values, long rows, int count, long groups) {
        for (int i = 0; i < count; i++) {
            int row = Selection.rowOrIndex(rows, i);
            long state = state(groups, row);
            long high = Raw.getLong(values + 16L * row + 8);
            add(state, high >> 63, high, Raw.getLong(values + 16L * row));
            Raw.putByte(state + SEEN, (byte) 1);
        }
    }

    /** Sums each 32 bits of the values apart, so that no carry is needed until the end. */
    private static void reduce(long values, long rows, int count, long state) {
        long first = 0;
        long second = 0;
        long third = 0;
        long fourth = 0;
        for (int i = 0; i < count; i++) {
            long value = values + 16L * Selection.rowOrIndex(rows, i);
            long low = Raw.getLong(value);
            long high = Raw.getLong(value + 8);
            first += low & 0xFFFF_FFFFL;
            second += low >>> 32;
            third += high & 0xFFFF_FFFFL;
            fourth += high >> 32;
        }
        add(state, 0, third, first);
        add(state, 0, second >>> 32, second << 32);
        add(state, fourth >> 32, fourth << 32, 0);
        Raw.putByte(state + SEEN, (byte) 1);
    }

    private static void add(long state, long top, long high, long low) {
        long oldLow = Raw.getLong(state);
        long oldHigh = Raw.getLong(state + 8);
        long newLow = oldLow + low;
        long newHigh = oldHigh + high + carry(oldLow, low, newLow);
        Raw.putLong(state, newLow);
        Raw.putLong(state + 8, newHigh);
        Raw.putLong(state + 16, Raw.getLong(state + 16) + top + carry(oldHigh, high, newHigh));
    }

    private static long carry(long left, long right, long sum) {
        return ((left & right) | ((left | right) & ~sum)) >>> 63;
    }
}

package dev.gatun.window.aggregate;

import dev.gatun.aggregate.AggregateCall;
import dev.gatun.aggregate.BasicAggregate;
import dev.gatun.column.Bits;
import dev.gatun.column.Column;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.expression.Expression;
import dev.gatun.key.Normal;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.type.Type;
import dev.gatun.window.Block;
import dev.gatun.window.Marks;
import dev.gatun.window.Slice;
import dev.gatun.window.Spans;
import java.util.List;

/**
 * Sums the integers of any frame exactly and in constant time, as a difference of running sums. The values' lower and
 * upper 32 bits are summed apart, so that neither sum can overflow.
 */
final class PrefixSums implements Aggregator {
    private final Type type;
    private final int stretchBits;
    private final Marks skipped;

    /** For each row and for the end, both sums of the rows before it in the stretch of the row before it. */
    private long sums;

    /** Zeros, and then for each stretch both sums of the stretches before it. */
    private long bases;

    PrefixSums(AggregateCall call, ReadRows rows, Block block) {
        this.type = call.type();
        this.stretchBits = block.stretchBits();
        Expression value = call.arguments().getFirst();
        Marks.Marker added = (start, end, scratch) -> rows.between(start, end, scratch)
                .and(block.defined(value, start, end, scratch).bitmap(), scratch);
        this.skipped = new Marks(
                block,
                (start, end, scratch) -> Selection.all(end - start, scratch)
                        .andNot(added.mark(start, end, scratch).bitmap(), scratch));
        int stretches = Math.ceilDiv(block.size(), 1 << stretchBits);
        block.once(owner -> {
            sums = owner.allocate(16L * (block.size() + 1)).address();
            Raw.fill(sums, 16, (byte) 0);
            bases = owner.allocate(16L * (stretches + 1)).fill(0).address();
        });
        block.eachStretch((start, end, _) -> addUp((FlatColumn) block.column(value), start, end));
        block.once(_ -> {
            for (int stretch = 1; stretch < stretches; stretch++) {
                int row = stretch << stretchBits;
                Raw.putLong(bases + 16L * (stretch + 1), before(row, 0));
                Raw.putLong(bases + 16L * (stretch + 1) + 8, before(row, 8));
            }
        });
    }

    static boolean canSum(AggregateCall call) {
        return call.function() == BasicAggregate.SUM
                && Layout.of(call.arguments().getFirst().type()).fitsLong();
    }

    @Override
    public Column compute(List<Spans> frames, int count, Slice slice) {
        FlatColumn results = FlatColumn.allocate(type, count, slice.scratch);
        long to = results.data().fill(0).address();
        Buffer seen = Bits.filled(count, false, slice.scratch);
        for (Spans part : frames) {
            add(part, count, to);
            markSeen(part, count, seen.address());
        }
        return results.withValidity(Bits.count(seen.address(), count) == count ? null : seen);
    }

    private void addUp(FlatColumn values, int start, int end) {
        Layout layout = values.layout();
        long from = values.address();
        long lower = 0;
        long upper = 0;
        for (int row = start; row < end; row++) {
            long value = Normal.read(layout, from, row) & (skipped.bit(row) - 1L);
            lower += value & 0xFFFF_FFFFL;
            upper += value >> 32;
            Raw.putLong(sums + 16L * row + 16, lower);
            Raw.putLong(sums + 16L * row + 24, upper);
        }
    }

    private void add(Spans part, int count, long to) {
        for (int i = 0; i < count; i++) {
            long lower = before(part.end(i), 0) - before(part.start(i), 0);
            long upper = before(part.end(i), 8) - before(part.start(i), 8);
            long partial = lower + (upper << 32);
            long low = partial + Raw.getLong(to + 16L * i);
            long carries = carry(lower, upper << 32, partial) + carry(partial, low - partial, low);
            Raw.putLong(to + 16L * i, low);
            Raw.putLong(to + 16L * i + 8, Raw.getLong(to + 16L * i + 8) + (upper >> 32) + carries);
        }
    }

    private void markSeen(Spans part, int count, long seen) {
        boolean anySkipped = skipped.count() > 0;
        for (int start = 0; start < count; start += Long.SIZE) {
            long word = Raw.getLong(seen + (start >>> 3));
            for (int i = start, end = Math.min(count, start + Long.SIZE); i < end; i++) {
                word |= (long) (((anySkipped ? skipped.within(part, i) : 0) - part.size(i)) >>> 31) << i;
            }
            Raw.putLong(seen + (start >>> 3), word);
        }
    }

    /** @param half 0 for the lower sum and 8 for the upper */
    private long before(int row, int half) {
        int base = (row + (1 << stretchBits) - 1) >>> stretchBits;
        return Raw.getLong(sums + 16L * row + half) + Raw.getLong(bases + 16L * base + half);
    }

    private static long carry(long left, long right, long sum) {
        return ((left & right) | ((left | right) & ~sum)) >>> 63;
    }
}

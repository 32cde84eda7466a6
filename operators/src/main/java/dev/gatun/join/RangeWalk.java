package dev.gatun.join;

import dev.gatun.column.Bits;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.join.index.Marks;
import dev.gatun.join.index.Matches;
import dev.gatun.join.index.OrderedIndex;
import dev.gatun.join.index.Weights;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.PrimitiveType;
import org.jspecify.annotations.Nullable;

/** Pairs each left row with the right rows of its range whose weights reach its threshold. */
final class RangeWalk implements Pairs.Cursor {
    private final Matches ranges;
    private final long thresholds;
    private final Weights weights;
    private final int batchRows;
    private final long settledLeft;
    private final @Nullable Marks settledRight;

    private int candidate;
    private boolean hasMoreRounds;
    /** The most pairs of one left row in a round. */
    private int quota;

    /** The settled rows are as {@link Expansion} takes them. */
    RangeWalk(
            OrderedIndex.Candidates found,
            Weights weights,
            int batchRows,
            long settledLeft,
            @Nullable Marks settledRight) {
        this.ranges = found.ranges();
        this.thresholds = found.thresholds();
        this.weights = weights;
        this.batchRows = batchRows;
        this.settledLeft = settledLeft;
        this.settledRight = settledRight;
        this.quota = settledLeft == 0 ? batchRows : 1;
    }

    @Override
    public boolean isDone() {
        return candidate == ranges.count() && !hasMoreRounds;
    }

    @Override
    public @Nullable Pairs next(Scratch scratch) {
        if (isDone()) {
            return null;
        }
        if (candidate == ranges.count()) {
            candidate = 0;
            hasMoreRounds = false;
            quota = Math.min(2 * quota, batchRows);
        }
        long left = scratch.allocate(4L * batchRows).address();
        Buffer right = scratch.allocate(4L * batchRows);
        int count = 0;
        while (candidate < ranges.count() && count < batchRows) {
            count = take(left, right.address(), count);
        }
        FlatColumn rightRows = new FlatColumn(PrimitiveType.INTEGER, Layout.I32, count, right, null);
        return count == 0 ? next(scratch) : new Pairs(Selection.all(count, scratch), left, rightRows, 0);
    }

    /** Adds pairs of the present candidate, and cuts them from its range. Returns how many the batch then has. */
    private int take(long left, long right, int known) {
        int row = Selection.row(ranges.rows(), candidate);
        long range = ranges.matches() + 8L * candidate;
        int threshold = Raw.getInt(thresholds + 4L * candidate);
        int start = Raw.getInt(range);
        int end = start + Raw.getInt(range + 4);
        int position = settledLeft != 0 && Bits.get(settledLeft, row) ? end : weights.next(start, end, threshold);
        int count = known;
        for (int most = Math.min(batchRows, known + quota); position < end && count < most; ) {
            int partner = Selection.row(ranges.list(), position);
            if (settledRight != null && settledRight.isMarked(partner)) {
                weights.drop(position);
            } else {
                Raw.putInt(left + 4L * count, row);
                Raw.putInt(right + 4L * count++, partner);
            }
            position = weights.next(position + 1, end, threshold);
        }
        Raw.putInt(range, position);
        Raw.putInt(range + 4, Math.max(0, end - position));
        if (position >= end || settledLeft != 0) {
            hasMoreRounds |= position < end;
            candidate++;
        }
        return count;
    }
}

package dev.gatun.join;

import dev.gatun.column.Bits;
import dev.gatun.column.FlatColumn;
import dev.gatun.column.Layout;
import dev.gatun.column.Selection;
import dev.gatun.join.index.Marks;
import dev.gatun.join.index.Matches;
import dev.gatun.memory.Buffer;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.type.PrimitiveType;
import org.jspecify.annotations.Nullable;

/** Pairs each left row with the right rows of its match, however many those are. */
final class Expansion implements Pairs.Cursor {
    private final Matches found;
    private final int batchRows;
    private final long settledLeft;
    private final @Nullable Marks settledRight;
    private int candidates;
    private int candidate;

    /** The part of each match that this round covers, and how far the present candidate has got. */
    private int roundStart;

    private int roundEnd;
    private int offset;

    /**
     * @param settledLeft 0, or a bitmap of left rows that need no more pairs. Matches are then taken in rounds of
     *     doubling length, so that a row whose first pair passes is spared the rest
     * @param settledRight the right rows that need no more pairs, if any can be so
     */
    Expansion(Matches found, int batchRows, long settledLeft, @Nullable Marks settledRight, Scratch memory) {
        this.batchRows = batchRows;
        this.settledLeft = settledLeft;
        this.settledRight = settledRight;
        this.candidates = found.count();
        this.roundEnd = settledLeft == 0 ? Integer.MAX_VALUE : 1;
        // Rounds overwrite the rows, which a selection may be using.
        long rows = memory.allocate(4L * candidates).address();
        Raw.copy(found.rows(), rows, 4L * candidates);
        this.found = new Matches(rows, found.matches(), candidates, found.list());
    }

    @Override
    public boolean isDone() {
        return candidate == candidates && (settledLeft == 0 || candidates == 0);
    }

    @Override
    public @Nullable Pairs next(Scratch scratch) {
        if (candidate == candidates && settledLeft != 0) {
            nextRound();
        }
        if (candidate == candidates) {
            return null;
        }
        long left = scratch.allocate(4L * batchRows).address();
        Buffer right = scratch.allocate(4L * batchRows);
        int count = fill(left, right.address());
        FlatColumn rightRows = new FlatColumn(PrimitiveType.INTEGER, Layout.I32, count, right, null);
        return new Pairs(Selection.all(count, scratch), left, rightRows, 0);
    }

    private int fill(long left, long right) {
        long rows = found.rows();
        long matches = found.matches();
        long list = found.list();
        int index = candidate;
        int from = offset;
        int count = 0;
        for (; index < candidates && count < batchRows; index++, from = roundStart) {
            int row = Selection.row(rows, index);
            long match = Raw.getLong(matches + 8L * index);
            int start = (int) match;
            int length = (int) (match >>> 32);
            if (length == 1) {
                Raw.putInt(left + 4L * count, row);
                Raw.putInt(right + 4L * count++, start);
                continue;
            }
            if (settledRight != null) {
                from = Math.max(from, settledRight.markedPrefix(list, start, length));
            }
            int wanted = Math.min(length, roundEnd) - from;
            int taken = Math.min(wanted, batchRows - count);
            // A test of != spares this short loop the set-up for unrolling.
            for (int i = 0; i != taken; i++) {
                Raw.putInt(left + 4L * count, row);
                Raw.putInt(right + 4L * count++, Selection.rowOrIndex(list, start + from + i));
            }
            if (taken < wanted) {
                from += taken;
                break;
            }
        }
        candidate = index;
        offset = from;
        return count;
    }

    private void nextRound() {
        int kept = 0;
        for (int index = 0; index < candidates; index++) {
            int row = Selection.row(found.rows(), index);
            long match = Raw.getLong(found.matches() + 8L * index);
            Raw.putInt(found.rows() + 4L * kept, row);
            Raw.putLong(found.matches() + 8L * kept, match);
            kept += (int) ((roundEnd - (match >>> 32)) >>> 63) & ~Bits.bit(settledLeft, row);
        }
        candidates = kept;
        candidate = 0;
        roundStart = roundEnd;
        roundEnd = (int) Math.min(2L * roundEnd + 1, Integer.MAX_VALUE);
        offset = roundStart;
    }
}

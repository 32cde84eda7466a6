package dev.gatun.window.aggregate;

import dev.gatun.column.Column;
import dev.gatun.memory.Raw;
import dev.gatun.window.Picks;
import dev.gatun.window.Slice;
import dev.gatun.window.Spans;
import java.util.List;

/** The most frequent value of moving frames, kept by a tournament among the values. Of those that tie, the first wins. */
final class MovingMode extends Slider {
    private final Column column;

    /** Node {@code i} is the greater of nodes {@code 2i} and {@code 2i + 1}. A leaf is a count above a first row, inverted. */
    private final long nodes;

    MovingMode(Tile tile, Column column) {
        super(tile);
        this.column = column;
        this.nodes = tile.memory.allocate(16L * (values + 1)).fill(0).address();
    }

    @Override
    public Column compute(List<Spans> frames, int count, Slice slice) {
        Picks winners = new Picks(count, slice.scratch);
        // With no rows the top is 0, which inverts to no pick.
        slide(frames, count, frame -> winners.set(frame, ~Raw.getInt(nodes + 8)));
        return winners.take(column);
    }

    @Override
    void changed(int value, int step, int count, int first) {
        long best = count == 0 ? 0 : (long) count << 32 | Integer.toUnsignedLong(~first);
        for (int node = values + value; node != 0 && Raw.getLong(nodes + 8L * node) != best; node >>>= 1) {
            Raw.putLong(nodes + 8L * node, best);
            best = Math.max(best, Raw.getLong(nodes + 8L * (node ^ 1)));
        }
    }
}

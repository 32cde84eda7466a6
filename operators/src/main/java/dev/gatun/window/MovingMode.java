package dev.gatun.window;

import dev.gatun.column.Column;
import dev.gatun.memory.Raw;
import java.util.List;

/** The most frequent value of moving frames, kept by a tournament among the values. Of those that tie, the first wins. */
final class MovingMode extends Slider {
    private final Column column;

    /** For each row, the next with its value, or else itself. */
    private final long nextRows;

    /** Node {@code i} is the greater of nodes {@code 2i} and {@code 2i + 1}. A leaf is a count above a first row, inverted. */
    private final long nodes;

    MovingMode(Tile tile, Column column) {
        super(tile);
        this.column = column;
        this.nextRows = tile.memory.allocate(4L * (tile.end - tile.start)).address() - 4L * tile.start;
        this.nodes = tile.memory.allocate(16L * (values + 1)).fill(0).address();
        for (int rank = 0; rank < tile.count; rank++) {
            boolean isLast = rank + 1 == tile.count || tile.startsValue(rank + 1);
            Raw.putInt(nextRows + 4L * tile.row(rank), tile.row(isLast ? rank : rank + 1));
        }
    }

    @Override
    public Column compute(List<Spans> frames, int count, Slice slice) {
        Picks winners = new Picks(count, slice.scratch);
        // With no rows the top is 0, which inverts to no pick.
        slide(frames, count, frame -> winners.set(frame, firstRow(1)));
        return winners.take(column);
    }

    @Override
    void added(int value, int row, int count) {
        set(value, count, count == 1 ? row : Math.min(row, firstRow(values + value)));
    }

    @Override
    void removed(int value, int row, int count) {
        int first = firstRow(values + value);
        set(value, count, count == 0 ? Picks.NONE : first == row ? Raw.getInt(nextRows + 4L * row) : first);
    }

    private int firstRow(int node) {
        return ~Raw.getInt(nodes + 8L * node);
    }

    private void set(int value, long count, int firstRow) {
        long best = count << 32 | Integer.toUnsignedLong(~firstRow);
        for (int node = values + value; node != 0 && Raw.getLong(nodes + 8L * node) != best; node >>>= 1) {
            Raw.putLong(nodes + 8L * node, best);
            best = Math.max(best, Raw.getLong(nodes + 8L * (node ^ 1)));
        }
    }
}

package dev.gatun.window.aggregate;

import dev.gatun.memory.Raw;
import dev.gatun.window.Spans;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Moves from frame to frame within a tile, and keeps count of each value's rows as they come and go. Frames that jump
 * about are visited in the order of Mo's algorithm: by the region in which they start, and then by their end.
 */
abstract class Slider implements Aggregator {
    private static final int MOST_PARTS = 3;

    /** Frames are reordered if they would move by more rows each than this, besides crossing the tile. */
    private static final int MOVES_PER_FRAME = 32;

    private static final int MOVES_BETWEEN_CHECKS = 1 << 20;

    final Tile tile;
    /** How many different values the tile has. They are numbered in their order. */
    final int values;

    /** For each row, two ints: the number of its value or -1, and the next row with that value or else itself. */
    private final long rows;

    /** For each value, two ints: how many rows of the frame have it, and the first of them. */
    private final long tallies;

    private final int[] starts = new int[MOST_PARTS];
    private final int[] ends = new int[MOST_PARTS];
    private long moves;

    Slider(Tile tile) {
        this.tile = tile;
        this.rows = tile.memory.allocate(8L * (tile.end - tile.start)).fill(-1).address() - 8L * tile.start;
        int number = -1;
        for (int rank = 0; rank < tile.count; rank++) {
            int row = tile.row(rank);
            if (tile.startsValue(rank)) {
                number++;
            } else {
                Raw.putInt(rows + 8L * tile.row(rank - 1) + 4, row);
            }
            Raw.putInt(rows + 8L * row, number);
            Raw.putInt(rows + 8L * row + 4, row);
        }
        this.values = number + 1;
        this.tallies = tile.memory.allocate(8L * values).fill(0).address();
    }

    /**
     * A row has come or gone.
     *
     * @param step 1 or -1
     * @param first unless the count is 0, a row with the value: the frame's first, if the frame is in one part
     */
    abstract void changed(int value, int step, int count, int first);

    /** Tells {@code visitor} the number of each frame while it is the present one. */
    final void slide(List<Spans> frames, int count, IntConsumer visitor) {
        Spans[] parts = frames.toArray(Spans[]::new);
        for (int frame : order(frames.getFirst(), frames.getLast(), count)) {
            for (int part = 0; part != parts.length; part++) {
                move(part, parts[part].start(frame), parts[part].end(frame));
            }
            visitor.accept(frame);
        }
    }

    private int[] order(Spans first, Spans last, int count) {
        long distance = 0;
        int least = first.start(0);
        int most = least;
        for (int i = 1; i < count; i++) {
            long moved = (long) Math.abs(first.start(i) - first.start(i - 1)) + Math.abs(last.end(i) - last.end(i - 1));
            distance += moved;
            least = Math.min(least, first.start(i));
            most = Math.max(most, first.start(i));
        }
        if (distance <= (long) MOVES_PER_FRAME * count + 2L * (tile.end - tile.start)) {
            return IntStream.range(0, count).toArray();
        }
        int origin = least;
        int regionRows = (int) ((most - least) / Math.sqrt(count)) + 1;
        IntUnaryOperator region = frame -> (first.start(frame) - origin) / regionRows;
        Comparator<Integer> backAndForth = Comparator.comparingInt(region::applyAsInt)
                .thenComparingInt(frame -> region.applyAsInt(frame) % 2 == 0 ? last.end(frame) : -last.end(frame));
        return IntStream.range(0, count)
                .boxed()
                .sorted(backAndForth)
                .mapToInt(frame -> frame)
                .toArray();
    }

    private void move(int part, int start, int end) {
        int from = starts[part];
        int to = ends[part];
        if (start >= to || end <= from) {
            change(from, to, -1);
            change(start, end, 1);
        } else {
            change(from, start, -1);
            change(end, to, -1);
            change(start, from, 1);
            change(to, end, 1);
        }
        starts[part] = start;
        ends[part] = end;
    }

    private void change(int start, int end, int step) {
        for (int row = start; row < end; row++) {
            int value = Raw.getInt(rows + 8L * row);
            if (value >= 0) {
                long tally = tallies + 8L * value;
                int count = Raw.getInt(tally) + step;
                int first = Raw.getInt(tally + 4);
                if (step > 0) {
                    first = count == 1 ? row : Math.min(first, row);
                } else if (first == row) {
                    first = Raw.getInt(rows + 8L * row + 4);
                }
                Raw.putInt(tally, count);
                Raw.putInt(tally + 4, first);
                changed(value, step, count, first);
            }
            if (++moves % MOVES_BETWEEN_CHECKS == 0) {
                tile.run.checkAlive();
            }
        }
    }
}

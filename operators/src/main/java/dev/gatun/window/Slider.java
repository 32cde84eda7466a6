package dev.gatun.window;

import dev.gatun.memory.Raw;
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

    /** The number of each row's value, or -1. */
    private final long numbers;

    private final long counts;
    private final int[] starts = new int[MOST_PARTS];
    private final int[] ends = new int[MOST_PARTS];
    private long moves;

    Slider(Tile tile) {
        this.tile = tile;
        this.numbers =
                tile.memory.allocate(4L * (tile.end - tile.start)).fill(-1).address() - 4L * tile.start;
        int number = -1;
        for (int rank = 0; rank < tile.count; rank++) {
            number += tile.startsValue(rank) ? 1 : 0;
            Raw.putInt(numbers + 4L * tile.row(rank), number);
        }
        this.values = number + 1;
        this.counts = tile.memory.allocate(4L * values).fill(0).address();
    }

    /** The row has come in, and its value now has {@code count}. */
    abstract void added(int value, int row, int count);

    /** The row has left, and its value now has {@code count}. */
    abstract void removed(int value, int row, int count);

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
            int value = Raw.getInt(numbers + 4L * row);
            if (value >= 0) {
                int count = Raw.getInt(counts + 4L * value) + step;
                Raw.putInt(counts + 4L * value, count);
                if (step > 0) {
                    added(value, row, count);
                } else {
                    removed(value, row, count);
                }
            }
            if (++moves % MOVES_BETWEEN_CHECKS == 0) {
                tile.run.checkAlive();
            }
        }
    }
}

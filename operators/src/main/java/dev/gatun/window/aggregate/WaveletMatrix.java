package dev.gatun.window.aggregate;

import dev.gatun.column.Selection;
import dev.gatun.memory.Raw;
import dev.gatun.memory.Scratch;
import dev.gatun.window.Marks;
import dev.gatun.window.Picks;
import dev.gatun.window.Spans;
import java.util.Arrays;
import java.util.List;

/**
 * Finds the k-th least value of any frame in a tile, with one step for each bit of a rank (Claude and Navarro, SPIRE
 * 2012). Each level holds one bit of every row's rank, and sends the rows with a 0 ahead of the others for the next.
 */
final class WaveletMatrix {
    private final Tile tile;
    private final int size;

    /** Each level's bits with their running counts, as {@link Marks} has them. */
    private final long[] levels;

    /** Likewise, the rows that are not ranked. They count as greater than all that are. */
    private final long unranked;

    WaveletMatrix(Tile tile) {
        this.tile = tile;
        this.size = tile.end - tile.start;
        this.levels = new long[Integer.SIZE - Integer.numberOfLeadingZeros(tile.count)];
        try (Scratch scratch = new Scratch(tile.memory.pool())) {
            long ranks = scratch.allocate(4L * size).fill(-1).address();
            long next = scratch.allocate(4L * size).address();
            for (int rank = 0; rank < tile.count; rank++) {
                Raw.putInt(ranks + 4L * (tile.row(rank) - tile.start), rank);
            }
            this.unranked = bits(ranks, Integer.SIZE - 1);
            for (int level = 0; level < levels.length; level++) {
                tile.run.checkAlive();
                int shift = levels.length - 1 - level;
                levels[level] = bits(ranks, shift);
                split(ranks, shift, size - Marks.before(levels[level], size), next);
                long used = ranks;
                ranks = next;
                next = used;
            }
        }
    }

    /** How many rows of each frame are ranked. */
    int[] counts(List<Spans> frames, int count) {
        int[] counts = new int[count];
        for (Spans part : frames) {
            for (int i = 0; i < count; i++) {
                counts[i] += part.size(i)
                        - Marks.before(unranked, part.end(i) - tile.start)
                        + Marks.before(unranked, part.start(i) - tile.start);
            }
        }
        return counts;
    }

    /** For each frame, the row whose value has {@code places[i]} lesser ones before it, or none if that is negative. */
    Picks select(List<Spans> frames, int[] places, Scratch scratch) {
        int count = places.length;
        int[] left = places.clone();
        int[] ranks = new int[count];
        int[] zeros = new int[count];
        int[][] edges = new int[2 * frames.size()][count];
        int[][] ones = new int[edges.length][count];
        for (int edge = 0; edge < edges.length; edge++) {
            long rows = edge % 2 == 0
                    ? frames.get(edge / 2).starts()
                    : frames.get(edge / 2).ends();
            Arrays.setAll(edges[edge], i -> Selection.row(rows, i) - tile.start);
        }
        for (long level : levels) {
            for (int edge = 0; edge < edges.length; edge++) {
                countOnes(level, edges[edge], ones[edge]);
                addZeros(edges[edge], ones[edge], edge % 2 - 1, zeros);
            }
            choose(zeros, left, ranks);
            for (int edge = 0; edge < edges.length; edge++) {
                descend(edges[edge], ones[edge], ranks, size - Marks.before(level, size));
            }
        }
        Picks picks = new Picks(count, scratch);
        for (int i = 0; i < count; i++) {
            picks.set(i, places[i] < 0 ? Picks.NONE : tile.row(ranks[i]));
        }
        return picks;
    }

    private static void countOnes(long level, int[] edges, int[] ones) {
        for (int i = 0; i < edges.length; i++) {
            ones[i] = Marks.before(level, edges[i]);
        }
    }

    /** @param negate -1 for the starts of parts, and 0 for their ends */
    private static void addZeros(int[] edges, int[] ones, int negate, int[] zeros) {
        for (int i = 0; i < edges.length; i++) {
            zeros[i] += ((edges[i] - ones[i]) ^ negate) - negate;
        }
    }

    /** Appends to each rank its next bit: 1 if there are too few rows with a 0. */
    private static void choose(int[] zeros, int[] left, int[] ranks) {
        for (int i = 0; i < zeros.length; i++) {
            int past = ~(left[i] - zeros[i]) >> 31;
            left[i] -= zeros[i] & past;
            ranks[i] = 2 * ranks[i] - past;
            zeros[i] = 0;
        }
    }

    private static void descend(int[] edges, int[] ones, int[] ranks, int allZeros) {
        for (int i = 0; i < edges.length; i++) {
            int past = -(ranks[i] & 1);
            edges[i] = ((allZeros + ones[i]) & past) | ((edges[i] - ones[i]) & ~past);
        }
    }

    private long bits(long ranks, int shift) {
        long words = tile.memory.allocate(8L * (size / Integer.SIZE + 1)).address();
        long before = 0;
        for (int word = 0; word <= size / Integer.SIZE; word++) {
            int bits = 0;
            for (int row = Integer.SIZE * word, end = Math.min(size, row + Integer.SIZE); row != end; row++) {
                bits |= (Raw.getInt(ranks + 4L * row) >>> shift & 1) << row;
            }
            Raw.putLong(words + 8L * word, before << 32 | Integer.toUnsignedLong(bits));
            before += Integer.bitCount(bits);
        }
        return words;
    }

    private void split(long ranks, int shift, int allZeros, long to) {
        for (int row = 0, ones = 0; row < size; row++) {
            int rank = Raw.getInt(ranks + 4L * row);
            int bit = rank >>> shift & 1;
            Raw.putInt(to + 4L * (((allZeros + ones) & -bit) | ((row - ones) & (bit - 1))), rank);
            ones += bit;
        }
    }
}

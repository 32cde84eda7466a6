package dev.gatun.sort;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts sorted runs into ranges of keys with about as many rows each, at splitters from a sample. Equal keys are ordered
 * by run and row, so that even one key's rows are spread over ranges.
 */
final class KeyRanges {
    private static final int SAMPLES_PER_RANGE = 16;

    /** A row of a run. */
    record Place(int run, int row) {}

    /** A run's rows from {@code start} up to {@code end}. */
    record Piece(int run, int start, int end) {
        int size() {
            return end - start;
        }
    }

    private final SortedRuns runs;
    /** Where each range but the first starts. */
    private final List<Place> splitters = new ArrayList<>();

    /** The row of each run at which a range starts. Kept, since two ranges meet there. */
    private final Map<Integer, int[]> starts = new ConcurrentHashMap<>();

    KeyRanges(SortedRuns runs, long rangeRows) {
        this.runs = runs;
        if (runs.rows() <= rangeRows) {
            return;
        }
        long step = Math.ceilDiv(rangeRows, SAMPLES_PER_RANGE);
        // Runs are alike, so samples at the same rows of each would bunch.
        SplittableRandom offsets = new SplittableRandom(0);
        List<Place> samples = new ArrayList<>();
        for (int run = 0; run < runs.list().size(); run++) {
            for (long row = offsets.nextLong(step); row < runs.list().get(run).size(); row += step) {
                samples.add(new Place(run, (int) row));
            }
        }
        samples.sort(this::compare);
        for (int index = SAMPLES_PER_RANGE; index < samples.size(); index += SAMPLES_PER_RANGE) {
            splitters.add(samples.get(index));
        }
    }

    int count() {
        return splitters.size() + 1;
    }

    /** The first row of a range other than the first. */
    Place first(int range) {
        return splitters.get(range - 1);
    }

    /** The rows of the ranges from {@code from} up to {@code to}, by run. No piece is empty. */
    List<Piece> pieces(int from, int to) {
        int[] first = starts(from);
        int[] after = starts(to);
        List<Piece> pieces = new ArrayList<>();
        for (int run = 0; run < runs.list().size(); run++) {
            Piece piece = new Piece(run, first[run], after[run]);
            if (piece.size() > 0) {
                pieces.add(piece);
            }
        }
        return pieces;
    }

    /** The pieces in the order of their rows, or null if they overlap. */
    @Nullable
    List<Piece> chain(List<Piece> pieces) {
        List<Piece> chain = new ArrayList<>(pieces);
        chain.sort(Comparator.comparing(piece -> new Place(piece.run(), piece.start()), this::compare));
        for (int index = 1; index < chain.size(); index++) {
            Piece before = chain.get(index - 1);
            Piece after = chain.get(index);
            if (compare(new Place(before.run(), before.end() - 1), new Place(after.run(), after.start())) > 0) {
                return null;
            }
        }
        return chain;
    }

    private int[] starts(int range) {
        return starts.computeIfAbsent(
                range,
                _ -> IntStream.range(0, runs.list().size())
                        .map(run -> start(range, run))
                        .toArray());
    }

    private int start(int range, int run) {
        int low = 0;
        int high = runs.list().get(run).size();
        if (range == 0 || range == count()) {
            return range == 0 ? low : high;
        }
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (compare(new Place(run, middle), first(range)) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private int compare(Place left, Place right) {
        int order = runs.compare(left.run(), left.row(), right.run(), right.row());
        return order != 0 ? order : left.run() != right.run() ? left.run() - right.run() : left.row() - right.row();
    }
}

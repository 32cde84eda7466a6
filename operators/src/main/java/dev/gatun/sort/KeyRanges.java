package dev.gatun.sort;

import dev.gatun.key.SortKey;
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

    /** A cut just before a row, or before or after all the rows of its partition. */
    private record Splitter(Place place, Side side) {}

    private enum Side {
        BEFORE_PARTITION,
        BEFORE_ROW,
        AFTER_PARTITION
    }

    private final SortedRuns runs;
    private final List<SortKey> partition;
    /** Where each range but the first starts. */
    private final List<Splitter> splitters = new ArrayList<>();

    /** The row of each run at which a range starts. Kept, since two ranges meet there. */
    private final Map<Integer, int[]> starts = new ConcurrentHashMap<>();

    KeyRanges(SortedRuns runs, long rangeRows) {
        this.runs = runs;
        this.partition = List.of();
        sample(rangeRows).forEach(place -> splitters.add(new Splitter(place, Side.BEFORE_ROW)));
    }

    /**
     * Ranges that each hold either whole partitions, or a part of one large partition and nothing else. Some may be empty.
     *
     * @param partition the first of the sort's keys
     */
    KeyRanges(SortedRuns runs, long rangeRows, List<SortKey> partition) {
        this.runs = runs;
        this.partition = partition;
        List<Place> places = sample(rangeRows);
        for (int first = 0, end = 0; first < places.size(); first = end) {
            while (end < places.size() && comparePartitions(places.get(first), places.get(end)) == 0) {
                end++;
            }
            splitters.add(new Splitter(places.get(first), Side.BEFORE_PARTITION));
            if (end - first > 1) {
                places.subList(first, end).forEach(place -> splitters.add(new Splitter(place, Side.BEFORE_ROW)));
                splitters.add(new Splitter(places.get(first), Side.AFTER_PARTITION));
            }
        }
    }

    int count() {
        return splitters.size() + 1;
    }

    /** The first row of a range other than the first. */
    Place first(int range) {
        return splitters.get(range - 1).place();
    }

    /** Whether the range may go on with a partition that the one before it began. */
    boolean continuesPartition(int range) {
        return range > 0 && range < count() && splitters.get(range - 1).side() == Side.BEFORE_ROW;
    }

    /** How many rows the ranges before this one have. */
    long rowsBefore(int range) {
        return IntStream.of(starts(range)).asLongStream().sum();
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

    /** The rows that cut the whole into parts of about {@code rangeRows}, in order. */
    private List<Place> sample(long rangeRows) {
        if (runs.rows() <= rangeRows) {
            return List.of();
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
        List<Place> chosen = new ArrayList<>();
        for (int index = SAMPLES_PER_RANGE; index < samples.size(); index += SAMPLES_PER_RANGE) {
            chosen.add(samples.get(index));
        }
        return chosen;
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
            if (isBefore(new Place(run, middle), splitters.get(range - 1))) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private boolean isBefore(Place place, Splitter splitter) {
        return switch (splitter.side()) {
            case BEFORE_PARTITION -> comparePartitions(place, splitter.place()) < 0;
            case BEFORE_ROW -> compare(place, splitter.place()) < 0;
            case AFTER_PARTITION -> comparePartitions(place, splitter.place()) <= 0;
        };
    }

    private int comparePartitions(Place left, Place right) {
        return runs.compare(partition, left.run(), left.row(), right.run(), right.row());
    }

    private int compare(Place left, Place right) {
        int order = runs.compare(runs.sort().keys(), left.run(), left.row(), right.run(), right.row());
        return order != 0 ? order : left.run() != right.run() ? left.run() - right.run() : left.row() - right.row();
    }
}

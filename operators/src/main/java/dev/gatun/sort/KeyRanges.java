package dev.gatun.sort;

import dev.gatun.column.Views;
import java.util.ArrayList;
import java.util.List;

/**
 * Cuts sorted runs into ranges of keys with about as many rows each, by regular sampling (Shi and Schaeffer, 1992).
 * Equal keys are ordered by run and position, so that even one key's rows are spread over ranges.
 */
final class KeyRanges {
    private record Place(int run, long position) {}

    private final List<SortedRun> runs;
    /** Where each range but the first starts. */
    private final List<Place> splitters = new ArrayList<>();

    KeyRanges(List<SortedRun> runs, long rangeRows) {
        this.runs = runs;
        long step = Math.ceilDiv(rangeRows, Math.max(1, runs.size()));
        List<Place> samples = new ArrayList<>();
        for (int run = 0; run < runs.size(); run++) {
            for (long position = step; position < runs.get(run).rows(); position += step) {
                samples.add(new Place(run, position));
            }
        }
        // The sort is stable, and the samples are already by run and position.
        samples.sort((left, right) -> Views.compare(key(left), key(right)));
        for (int index = runs.size() - 1; index >= 0 && index < samples.size(); index += runs.size()) {
            splitters.add(samples.get(index));
        }
    }

    int count() {
        return runs.isEmpty() ? 0 : splitters.size() + 1;
    }

    /** The position in a run at which a range starts; for range number {@link #count}, the run's end. */
    long start(int range, int run) {
        if (range == 0 || range == count()) {
            return range == 0 ? 0 : runs.get(run).rows();
        }
        Place splitter = splitters.get(range - 1);
        return run == splitter.run() ? splitter.position() : runs.get(run).rank(key(splitter), run < splitter.run());
    }

    private long key(Place place) {
        return runs.get(place.run()).key(place.position());
    }
}

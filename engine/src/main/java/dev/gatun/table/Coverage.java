package dev.gatun.table;

import dev.gatun.store.Chunk;
import dev.gatun.store.IndexRun;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * How the runs of an index lie over the chunks of one version.
 *
 * @param places for each run, where each of its chunks is in the version, or -1
 * @param uncovered the places of the chunks that no run has, ascending
 */
@SuppressWarnings("ArrayRecordComponent")
record Coverage(List<IndexRun> runs, List<Chunk> chunks, List<int[]> places, int[] uncovered) {
    static Coverage of(List<IndexRun> runs, List<Chunk> chunks) {
        Map<Object, Integer> left = new HashMap<>();
        for (int place = 0; place < chunks.size(); place++) {
            left.put(chunks.get(place).origin(), place);
        }
        List<int[]> places = runs.stream()
                .map(run -> run.origins().stream()
                        .mapToInt(origin -> Objects.requireNonNullElse(left.remove(origin), -1))
                        .toArray())
                .toList();
        return new Coverage(
                runs,
                chunks,
                places,
                left.values().stream().mapToInt(place -> place).sorted().toArray());
    }
}

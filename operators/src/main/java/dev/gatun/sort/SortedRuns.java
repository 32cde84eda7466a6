package dev.gatun.sort;

import dev.gatun.memory.RefCounted;
import java.util.ArrayList;
import java.util.List;

/** The runs of one sort, in the order that their rows came in. Once sent, any number of threads may read them. */
public final class SortedRuns extends RefCounted {
    private final SortSink sort;
    private final List<SortedRun> runs = new ArrayList<>();
    private long rows;

    SortedRuns(SortSink sort) {
        this.sort = sort;
    }

    /** Takes over the caller's hold on {@code run}, which is not empty. */
    void add(SortedRun run) {
        runs.add(run);
        rows += run.size();
    }

    void addAll(SortedRuns others) {
        others.runs.forEach(SortedRun::retain);
        others.runs.forEach(this::add);
    }

    SortSink sort() {
        return sort;
    }

    List<SortedRun> list() {
        return runs;
    }

    long rows() {
        return rows;
    }

    /** Orders a row of one run and a row of another by their keys. */
    int compare(int leftRun, int leftRow, int rightRun, int rightRow) {
        return KeyOrder.compare(
                sort.keys(),
                runs.get(leftRun).columns(),
                leftRow,
                runs.get(rightRun).columns(),
                rightRow);
    }

    @Override
    protected void free() {
        runs.forEach(SortedRun::release);
    }
}

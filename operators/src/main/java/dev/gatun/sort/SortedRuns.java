package dev.gatun.sort;

import dev.gatun.column.Column;
import dev.gatun.key.SortKey;
import dev.gatun.memory.RefCounted;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Collected;
import dev.gatun.pipeline.Run;
import java.util.ArrayList;
import java.util.List;

/** The runs of one sort, in the order that their rows came in. Once sent, any number of threads may read them. */
public final class SortedRuns extends RefCounted {
    private static final int BATCHES_PER_RANGE = 8;
    /** A range has at least this part of a batch for each run, since each piece costs two searches. */
    private static final int PIECES_PER_BATCH = 16;
    /** What sorting a row takes besides its columns. */
    private static final int SORTER_BYTES = 32;

    private final SortSink sort;
    private final List<SortedRun> runs = new ArrayList<>();
    private long rows;

    SortedRuns(SortSink sort) {
        this.sort = sort;
    }

    /** Takes over what the tasks of one sort sent, which is something. */
    static SortedRuns join(List<SortedRuns> parts) {
        SortedRuns all = new SortedRuns(parts.getFirst().sort);
        for (SortedRuns part : parts) {
            part.runs.forEach(SortedRun::retain);
            part.runs.forEach(all::add);
            part.release();
        }
        return all;
    }

    /** Rows in the order that they have, as a sort without keys leaves them. */
    static SortedRuns of(Collected rows, Scratch scratch) {
        List<SortedRun> pieces = rows.pieces().stream()
                .map(piece -> new SortedRun(
                        piece.count(),
                        piece.batch().columns().stream()
                                .<Column>map(column -> column.slice(piece.offset(), piece.count(), scratch))
                                .toList()))
                .toList();
        SortedRuns all = new SortedRuns(SortSink.KEYLESS);
        pieces.forEach(SortedRun::retain);
        pieces.forEach(all::add);
        return all;
    }

    /** Takes over the caller's hold on {@code run}, which is not empty. */
    void add(SortedRun run) {
        runs.add(run);
        rows += run.size();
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

    /** How many rows to put together at a time. There must be some. */
    long rangeRows(Run run) {
        long pieceRows = Math.max(2, run.batchRows() / PIECES_PER_BATCH);
        long wanted = Math.max((long) BATCHES_PER_RANGE * run.batchRows(), pieceRows * runs.size());
        long rowBytes = RowBuffer.rowBytes(runs.getFirst().columns().stream()) + SORTER_BYTES;
        return Math.clamp(SortSink.workingBytes(run) / rowBytes, 1, wanted);
    }

    /** Orders a row of one run and a row of another by some keys. */
    int compare(List<SortKey> keys, int leftRun, int leftRow, int rightRun, int rightRow) {
        return KeyOrder.compare(
                keys, runs.get(leftRun).columns(), leftRow, runs.get(rightRun).columns(), rightRow);
    }

    @Override
    protected void free() {
        runs.forEach(SortedRun::release);
    }
}

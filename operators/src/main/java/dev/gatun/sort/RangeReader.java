package dev.gatun.sort;

import dev.gatun.column.Batch;
import dev.gatun.column.Selection;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.scan.ChunkedScan;
import java.util.ArrayDeque;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads ranges of keys in order. Pieces that do not overlap, as presorted input gives, are passed on uncopied. Others
 * are joined and sorted again: a range fits the cache, and a radix sort there is faster than a merge of many pieces.
 */
final class RangeReader implements ChunkedScan.UnitReader {
    private final SortedRuns runs;
    private final KeyRanges ranges;
    private final int batchRows;
    private final RowSorter sorter;
    private final Scratch rangeScratch;
    private final ArrayDeque<Function<Scratch, Batch>> batches = new ArrayDeque<>();

    RangeReader(SortedRuns runs, KeyRanges ranges, Run run) {
        this.runs = runs;
        this.ranges = ranges;
        this.batchRows = run.batchRows();
        this.sorter = new RowSorter(runs.sort().keys(), run);
        this.rangeScratch = new Scratch(run.memory());
    }

    @Override
    public void seek(long unit) {
        rangeScratch.reset();
        List<KeyRanges.Piece> pieces = ranges.pieces((int) unit, (int) unit + 1);
        List<KeyRanges.Piece> chain = ranges.chain(pieces);
        if (chain == null) {
            sort(new JoinedPieces(runs, pieces));
        } else {
            chain.forEach(this::passOn);
        }
    }

    @Override
    public @Nullable Batch next(Scratch scratch) {
        return batches.isEmpty() ? null : batches.remove().apply(scratch);
    }

    @Override
    public void close() {
        sorter.close();
        rangeScratch.close();
    }

    private void passOn(KeyRanges.Piece piece) {
        SortedRun run = runs.list().get(piece.run());
        for (int next = piece.start(); next < piece.end(); next += batchRows) {
            int start = next;
            batches.add(scratch -> run.lend(start, Math.min(start + batchRows, piece.end()), scratch));
        }
    }

    private void sort(JoinedPieces pieces) {
        Batch joined = pieces.batch(rangeScratch);
        int size = joined.size();
        long order = sorter.sort(joined, size, rangeScratch);
        for (int start = 0; start < size; start += batchRows) {
            long rows = order + 4L * start;
            int count = Math.min(batchRows, size - start);
            batches.add(scratch -> new Batch(
                    joined.width(),
                    Selection.all(count, scratch),
                    (column, _, _) -> SortedRun.take(joined.column(column), rows, count, scratch),
                    scratch));
        }
    }
}

package dev.gatun.sort;

import dev.gatun.column.Batch;
import dev.gatun.column.DenseBatch;
import dev.gatun.column.FlatColumn;
import dev.gatun.exchange.Feed;
import dev.gatun.exchange.GatherMerge;
import dev.gatun.key.SortKeyEncoder;
import dev.gatun.memory.MemoryPool;
import dev.gatun.memory.Scratch;
import dev.gatun.pipeline.Run;
import dev.gatun.scan.ChunkedScan;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the first rows of a few short runs through {@link GatherMerge}, which need not look at the rest. */
final class TopMerger implements ChunkedScan.UnitReader {
    private final GatherMerge merge;
    private long wanted;

    /** No run has more rows than the sort's limit, which is at most a batch. */
    TopMerger(SortedRuns runs, Run run) {
        SortKeyEncoder encoder = new SortKeyEncoder(runs.sort().keys());
        List<KeyedRun> feeds = runs.list().stream()
                .map(rows -> new KeyedRun(rows, encoder, run.memory()))
                .toList();
        this.wanted = runs.sort().limit();
        this.merge = new GatherMerge(feeds, (int) wanted, run.ringBudget());
    }

    @Override
    public void seek(long unit) {}

    @Override
    public @Nullable Batch next(Scratch scratch) {
        Batch batch = wanted > 0 ? merge.poll(scratch) : null;
        wanted -= batch == null ? 0 : batch.selection().count();
        return batch;
    }

    @Override
    public void close() {
        merge.close();
    }

    /** A run as one batch, with its keys. */
    private static final class KeyedRun implements Feed<DenseBatch> {
        private final SortedRun rows;
        private final SortKeyEncoder encoder;
        private final MemoryPool pool;
        private boolean finished;

        KeyedRun(SortedRun rows, SortKeyEncoder encoder, MemoryPool pool) {
            this.rows = rows;
            this.encoder = encoder;
            this.pool = pool;
        }

        @Override
        public @Nullable DenseBatch poll() {
            if (finished) {
                return null;
            }
            finished = true;
            try (Scratch scratch = new Scratch(pool)) {
                Batch keyed = encoder.withKeys(rows.lend(0, rows.size(), scratch), scratch);
                List<FlatColumn> columns =
                        IntStream.range(0, keyed.width()).mapToObj(keyed::flat).toList();
                DenseBatch batch = new DenseBatch(rows.size(), columns, 0);
                batch.retain();
                return batch;
            }
        }

        @Override
        public boolean isFinished() {
            return finished;
        }

        @Override
        public void close() {}
    }
}
